// The static site: the board, with its Python in a Web Worker in place of a server.
import "./connect.js";
import "../board/main.js";
