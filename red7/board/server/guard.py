"""Who may ask: the checks of Host, Origin and token that every request passes first."""

import re
from hmac import compare_digest
from http import HTTPStatus

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from red7.board.replies import Refusal, refuse
from red7.board.server.responses import as_response
from red7.web.pages import render_page
from solver.errors import quote

_LOOPBACK = {"localhost", "127.0.0.1", "::1"}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_NO_TOKEN = (
    "this board needs its token, which is new at each start: scan the server's QR code again, or open the "
    "address that it printed. Your games are kept"
)


class _NoToken(Refusal):
    """A person can mend this one, so a browser gets a page that says how."""


class Guard:
    def __init__(self, app: ASGIApp, host: str | None, token: str | None) -> None:
        self._app, self._token = app, token
        self._names = _LOOPBACK | ({host.lower()} if host else set())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, headers = Request(scope), dict(_HEADERS)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(headers)
            await send(message)

        try:
            self._check_sender(request)
            headers |= self._check_token(request)
        except Refusal as refusal:
            await _refused(request, refusal)(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive, send_with_headers)

    def _check_sender(self, request: Request) -> None:
        """Another site's page shows in the Origin or, if its name now points here, in the Host."""
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        named, arrived_at = _HOST.fullmatch(host), request.scope["server"][0]
        if named is None or (named[1] or named[2]) not in (*self._names, arrived_at):
            message = f"the Host {quote(host)} is not this server: use the address that it printed"
            raise Refusal(HTTPStatus.FORBIDDEN, message)
        if origin is not None and origin.lower() != f"http://{host}":
            message = f"the Origin {quote(origin)} is another site: only the board's own page may ask"
            raise Refusal(HTTPStatus.FORBIDDEN, message)

    def _check_token(self, request: Request) -> dict[str, str]:
        """Gives the header that keeps the token in the browser, if it came in the address."""
        if (token := self._token) is None:
            return {}

        def is_right(given: str | None) -> bool:
            return given is not None and given.isascii() and compare_digest(given, token)

        cookie = f"red7-token-{request.scope['server'][1]}"  # a browser shares cookies between ports
        if is_right(request.query_params.get("token")):
            return {"Set-Cookie": f"{cookie}={token}; Path=/; HttpOnly; SameSite=Lax"}
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if is_right(request.cookies.get(cookie)) or is_right(bearer):
            return {}
        raise _NoToken(HTTPStatus.FORBIDDEN, _NO_TOKEN)


def _refused(request: Request, refusal: Refusal) -> Response:
    if isinstance(refusal, _NoToken) and "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(render_page("token.html"), refusal.status)
    return as_response(refuse(refusal.status, str(refusal)))
