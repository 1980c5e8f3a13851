"""What people read about a version: its score, its report, its changes, and its events as a table or a calendar."""

from artsdata_assets.report.building import build_report
from artsdata_assets.report.model import Report
from artsdata_assets.report.rendering import render_html, render_json
from artsdata_assets.report.terminal import print_report

__all__ = ["Report", "build_report", "print_report", "render_html", "render_json"]
