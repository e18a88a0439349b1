"""What the writer allows: grants, the offline switch and the proxy."""

from collections.abc import Iterable
from dataclasses import replace

from lime_desktop.app.lime import Lime
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import FOR_DRAFTING, DataKind
from lime_desktop.egress import addresses
from lime_desktop.egress.consent import Grant, Policy
from lime_desktop.inference.cloud import provider_store
from lime_desktop.inference.cloud.provider_store import CloudModel, Provider
from lime_desktop.inference.routing import Route
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db


def policy(lime: Lime, db: Db, grant: Grant | None, confinement: LimeError | None = None) -> Policy:
    proxy = meta.get(db, meta.PROXY) or ""
    return Policy(grant, lime.preferences.is_offline(), confinement, proxy)


def grant(
    lime: Lime,
    provider: Provider,
    kinds: Iterable[DataKind],
    among: Iterable[DataKind] = DataKind,
) -> Provider:
    """Allow `kinds`, and withdraw the others of `among`, for the address that the writer saw."""
    with lime.vault.write() as db:
        current = provider_store.find(db, provider.id)
        if current is None or current.address != provider.address:
            raise LimeError("changed_meanwhile")
        among = frozenset(among)
        kinds = current.kinds - among | frozenset(kinds)
        still_open = unasked(db, current) - among - kinds
        meta.put(db, _unasked_name(current), " ".join(sorted(still_open)))
        provider_store.put_grant(db, provider.id, Grant(current.address, kinds, current.is_local))
        return provider_store.find(db, provider.id) or current


def revoke(lime: Lime, provider: Provider) -> Provider:
    """It takes effect at once, on a call that is under way too, and in any Lime."""
    with lime.vault.write() as db:
        provider_store.put_grant(db, provider.id, None)
        meta.put(db, _unasked_name(provider), None)
    return replace(provider, grant=None)


def unasked(db: Db, provider: Provider) -> frozenset[DataKind]:
    """The kinds that a draft sends, and that the writer has neither allowed nor turned off."""
    noted = meta.get(db, _unasked_name(provider))
    if provider.kinds and noted is not None:
        return frozenset(map(DataKind, noted.split()))
    # Before this was noted, a grant for requests came only with a choice about all three.
    return frozenset() if DataKind.REQUEST in provider.kinds else FOR_DRAFTING - provider.kinds


def offered_for_a_draft(db: Db, route: Route) -> frozenset[DataKind]:
    """A grant that was made for other work may allow requests, and be silent on the rest."""
    if isinstance(route.model, CloudModel) and DataKind.REQUEST in route.model.provider.kinds:
        return unasked(db, route.model.provider) | {DataKind.REQUEST}
    return FOR_DRAFTING


def as_if_allowed(route: Route, kinds: frozenset[DataKind]) -> Route:
    """For building the brief that the writer is to be shown. No call is made by this route."""
    model = route.model
    if not (isinstance(model, CloudModel) and DataKind.REQUEST in model.provider.kinds):
        return route
    wider = Grant(model.provider.address, model.provider.kinds | kinds, model.provider.is_local)
    return replace(route, model=replace(model, provider=replace(model.provider, grant=wider)))


def _unasked_name(provider: Provider) -> str:
    return f"unasked {provider.id}"


def proxy(lime: Lime) -> str:
    with lime.vault.read() as db:
        return str(meta.get(db, meta.PROXY) or "")


def system_proxy() -> str:
    return addresses.system_proxy()


def without_password(proxy: str) -> str:
    scheme, found, rest = proxy.rpartition("://")
    return scheme + found + rest.rpartition("@")[2]


def set_proxy(lime: Lime, text: str) -> str:
    """It is kept in the vault, since it may hold a password."""
    address = addresses.proxy_address(text)
    with lime.vault.write() as db:
        meta.put(db, meta.PROXY, address or None)
    return address
