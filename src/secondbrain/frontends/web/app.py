"""The application: routes, the guard in front of them, and what becomes of a failure."""

from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from secondbrain.brain import Brain
from secondbrain.config import core
from secondbrain.errors import BrainError
from secondbrain.frontends.web import api, pages, replies
from secondbrain.frontends.web.access import Access
from secondbrain.frontends.web.guard import Guard
from secondbrain.frontends.web.views import page
from secondbrain.frontends.web.wording import STATIC, words_for


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """The guard checks the token, so no route declares it."""
        description = super().openapi()
        description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        description["security"] = [{"token": []}] if self.state.access.needs_token else []
        return description


def create_app(brain: Brain, host: str) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from a CDN.
    app = _App(title="secondbrain", version=api.VERSION, docs_url=None, redoc_url=None, redirect_slashes=False)
    app.state.brain, app.state.access = brain, Access(brain.settings, host)
    app.state.attempts = {}  # sign-ins to Slack and Google that are under way
    app.add_middleware(Guard, access=app.state.access, read_only=brain.settings[core.READ_ONLY])
    for kind in (BrainError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _failed)
    app.include_router(api.router)
    app.include_router(pages.router)
    app.mount("/app/static", StaticFiles(directory=STATIC))
    return app


def _failed(request: Request, error: Exception) -> Response:
    status, message = replies.explain(error)
    path = request.scope["path"]
    if path == "/" or path.startswith("/app/"):
        message = words_for(request).of_core(message)
    if replies.wants_a_page(request):
        is_connecting = path.startswith("/app/connections/")
        return page(request, "failure", status, message=message, is_missing=status == 404, is_connecting=is_connecting)
    return replies.failure(status, message, getattr(error, "headers", None))
