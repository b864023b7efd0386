"""Messages to the user, queued once by key and retried apart from the work that wrote them.

delivery.queue(workspace, f"filing:{run}", markdown)
delivery.send(workspace)  # or leave it to the schedule
"""

from secondbrain.reports.delivery.destinations import check, usual
from secondbrain.reports.delivery.outbox import Delivery, queue, send, waiting, warn

__all__ = ["Delivery", "check", "queue", "send", "usual", "waiting", "warn"]
