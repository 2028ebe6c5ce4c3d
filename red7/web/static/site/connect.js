// Runs before the board shows its first screen.
import { addressOf } from "../board/address.js";
import { useTransport } from "../board/server.js";
import { byId } from "../shared/dom.js";
import { keepOffline } from "./offline.js";
import { send, untilQuiet } from "./requests.js";

if (byId("unsupported").hidden) {
  useTransport(send);
  // A deal can be tapped in there while the engine loads.
  if (!location.hash) history.replaceState(null, "", addressOf("table"));
  // Any request starts the engine. A screen that needs it will tell of a failure.
  send("/page/deal", "{}")
    .catch(() => {})
    .then(untilQuiet)
    .then(keepOffline);
} else {
  useTransport(() => new Promise(() => {}));
}
