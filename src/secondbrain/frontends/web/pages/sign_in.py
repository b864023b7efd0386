from fastapi import APIRouter, Request
from starlette.responses import Response

from secondbrain.frontends.web.access import COOKIE
from secondbrain.frontends.web.bodies import Body
from secondbrain.frontends.web.guard import SIGN_IN
from secondbrain.frontends.web.replies import failure, reply, set_cookie
from secondbrain.frontends.web.sessions import SESSION_SECONDS
from secondbrain.frontends.web.views import TheWords, page

router = APIRouter()


class Proof(Body):
    token: str
    then: str = "/"


@router.get(SIGN_IN)
def form(request: Request, then: str = "/", token: str = "") -> Response:
    return page(request, "sign_in", then=then, token=token)


@router.post(SIGN_IN)
def sign_in(request: Request, _: TheWords, proof: Proof) -> Response:
    access = request.app.state.access
    if not access.is_token(proof.token):
        return failure(403, _("That is not this server’s token."))
    response = reply({"go": proof.then if proof.then.startswith("/app/") else "/"})
    access.sessions.end(request.cookies.get(COOKIE, ""))  # or it would outlive the next sign-out
    set_cookie(request, response, COOKIE, access.sessions.begin(), SESSION_SECONDS)
    return response


@router.delete(SIGN_IN)
def sign_out(request: Request) -> Response:
    request.app.state.access.sessions.end(request.cookies.get(COOKIE, ""))
    response = reply({"go": SIGN_IN})
    response.delete_cookie(COOKIE)
    return response
