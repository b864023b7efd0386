from secondbrain.brain.area import Area
from secondbrain.sources import connections
from secondbrain.sources.oauth import SignIn

__all__ = ["Connections", "SignIn"]


class Connections(Area):
    """A `service` is github, slack, zendesk or google. Nothing here gives a stored token back."""

    def listed(self) -> list[connections.Connection]:
        return connections.listed(self._workspace)

    def connect(self, service: str, token: str, address: str = "", user: str = "", client_id: str = "") -> str:
        """Try the token, store it, and give the account's name. The other arguments are Zendesk's."""
        return connections.connect(self._workspace, service, token, address, user, client_id)

    def disconnect(self, service: str) -> None:
        connections.disconnect(self._workspace, service)

    def begin_sign_in(
        self, service: str, redirect: str, client_id: str = "", client_secret: str = ""
    ) -> tuple[SignIn, str]:
        """The attempt, and where to send the browser. The caller checks that it comes back with the `state`."""
        return connections.begin_sign_in(self._workspace, service, redirect, client_id, client_secret)

    def finish_sign_in(self, attempt: SignIn, code: str) -> None:
        connections.finish_sign_in(self._workspace, attempt, code)
