"""Sections as one HTML page that needs no other file."""

from base64 import b64encode
from collections.abc import Mapping
from importlib import resources

from jinja2 import Environment, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from otbn_pqc.report.charts import svg
from otbn_pqc.report.document import Panel, Section


def _image_address(panel: Panel) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg([panel]).encode()).decode()}"


def page_html(introduction: str, sections: Mapping[str, Section]) -> str:
    prose = MarkdownIt(options_update={"html": False})
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["markdown"] = lambda text: Markup(prose.render(text))
    environment.filters["image_address"] = _image_address
    source = resources.files("otbn_pqc").joinpath("data", "report.html.jinja").read_text("utf-8")
    return environment.from_string(source).render(introduction=introduction, sections=sections)
