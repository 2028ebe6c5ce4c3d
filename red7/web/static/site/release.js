// What the build says of the engine's files and routes: see website/__main__.py.
import { byId } from "../shared/dom.js";

export const release = JSON.parse(byId("release").textContent);
