"""The report as one HTML file that needs nothing else."""

from corrobora.reports.html.page import HtmlFormat, render_html, render_notebook

__all__ = ["HtmlFormat", "render_html", "render_notebook"]
