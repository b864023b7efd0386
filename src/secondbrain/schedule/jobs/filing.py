"""The evening's filing with its report, and the weekly digest."""

from dataclasses import replace
from datetime import timedelta

from secondbrain.config import filing as config
from secondbrain.schedule.jobs import Job, Occasion
from secondbrain.workspace import Workspace


def jobs(workspace: Workspace) -> list[Job]:
    settings = workspace.settings
    return [
        Job("filing", settings[config.FILING_SCHEDULE], lambda occasion: _file(workspace, occasion), order=20),
        Job("digest", settings[config.DIGEST_SCHEDULE], lambda occasion: _digest(workspace, occasion), order=40),
    ]


def _file(workspace: Workspace, occasion: Occasion) -> str:
    from secondbrain.filing.pipeline import process
    from secondbrain.language.messages import Messages
    from secondbrain.reports import buttons, daily, delivery
    from secondbrain.reports.outlook import whole_day

    # After downtime, other tools' entries of the missed days are taken too.
    yesterday = workspace.today() - timedelta(days=1)
    filed = process(workspace, min(yesterday, workspace.spoken(occasion.last_success or occasion.due).date()))
    # The whole day, so also what was filed earlier, or by an attempt that was killed before it could report.
    report = replace(whole_day(workspace.outward, filed.date), problems=filed.problems)
    has_news = report.numbered or report.due or report.overdue or report.problems or report.questions or report.private
    if has_news and not filed.filed_elsewhere:
        rows = buttons.for_delivery(workspace, buttons.for_report(workspace, Messages("bot", report.language), report))
        delivery.queue(workspace, occasion.key, daily.document(report).markdown(), buttons=rows)
    return daily.summary(filed) if filed.entries else ""


def _digest(workspace: Workspace, occasion: Occasion) -> str:
    from secondbrain.reports import delivery
    from secondbrain.reports.digest import document
    from secondbrain.reports.weekly import week

    if workspace.vault.is_empty():
        return ""
    # A digest early in the week, as on Monday morning, is of the week that has just ended.
    digest = week(workspace.outward, workspace.spoken(occasion.due).date() - timedelta(days=3))
    delivery.queue(workspace, occasion.key, document(digest).markdown())
    return f"Wrote {digest.path}"
