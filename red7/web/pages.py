"""HTML pages, made from the templates beside this file.

Every template escapes what it is given. Each has `{{ card_symbols() }}`, the cards for `<use>`, and
`{{ data | embed_json }}`, which is safe inside `<script type="application/json">`.
"""

from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from red7.web.assets import assets, joined_modules
from red7.web.cards import card_symbols
from red7.web.tables import vocabulary

if TYPE_CHECKING:  # the board's routes need no template, and a phone would wait for the import
    from jinja2 import Environment


def render_page(template: str, **values: object) -> str:
    return _environment().get_template(template).render(**values)


def embed_json(data: object) -> Markup:
    """JSON in which no text can close the script element or open a comment."""
    from jinja2.utils import htmlsafe_json_dumps

    return htmlsafe_json_dumps(data, separators=(",", ":"))


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("red7.web"),
        autoescape=True,
        undefined=StrictUndefined,
        keep_trailing_newline=True,
    )
    environment.globals.update(
        card_symbols=lambda: Markup(card_symbols()),
        styles=lambda *names: Markup("".join(assets()[name] for name in names)),
        script=lambda name: Markup(joined_modules(name)),
        vocabulary=vocabulary(),
    )
    environment.filters["embed_json"] = embed_json
    return environment
