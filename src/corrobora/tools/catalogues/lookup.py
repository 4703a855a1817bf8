"""Ask the catalogues in turn, until one confirms the reference."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace

from corrobora.errors import ServiceError
from corrobora.logic.references import Match, Outcome, Reference, Work, match
from corrobora.settings.tools import ToolSettings
from corrobora.tools.catalogues.arxiv import Arxiv
from corrobora.tools.catalogues.crossref import Crossref
from corrobora.tools.catalogues.openalex import OpenAlex
from corrobora.tools.catalogues.protocol import Catalogue
from corrobora.tools.web.services import Services


@dataclass
class Lookup:
    reference: Reference
    works: list[Work] = field(default_factory=list)
    failures: dict[str, ServiceError] = field(default_factory=dict)
    """By the catalogue's name."""
    is_unregistered: bool = False
    """No agency has the reference's DOI."""

    @property
    def match(self) -> Match:
        return match(self.reference, self.works)

    @property
    def failure(self) -> ServiceError | None:
        causes = "; ".join(f"{label}: {error}" for label, error in self.failures.items())
        retryable = any(error.retryable for error in self.failures.values())
        return ServiceError(f"the lookup failed: {causes}", retryable=retryable) if causes else None


class Catalogues:
    def __init__(self, services: Services, settings: ToolSettings) -> None:
        known: dict[str, Callable[[Services, ToolSettings], Catalogue]] = {
            "crossref": Crossref,
            "openalex": OpenAlex,
            "arxiv": Arxiv,
        }
        self._all = [known[name](services, settings) for name in dict.fromkeys(settings.catalogues)]

    @property
    def labels(self) -> Sequence[str]:
        return [catalogue.label for catalogue in self._all]

    async def look_up(self, reference: Reference, *, with_abstract: bool = False) -> Lookup:
        """Nothing is doubted or called wrong before every catalogue has been asked."""
        found = Lookup(reference)
        requests = [(one, one.fetch) for one in self._all if reference.identifier]
        requests += [(one, one.search) for one in self._all if reference.title]
        for catalogue, request in requests:
            await _add(found, catalogue, request, reference)
            if found.match.outcome is Outcome.CONFIRMED:
                break
        if reference.doi and all(work.doi != reference.doi for work in found.works):
            await self._ask_agencies(found, reference.doi)
        if with_abstract:
            await self._find_abstract(found)
        return found

    async def _ask_agencies(self, found: Lookup, doi: str) -> None:
        for catalogue in self._all:
            if isinstance(catalogue, Crossref) and catalogue.label not in found.failures:
                try:
                    found.is_unregistered = not await catalogue.is_registered(doi)
                except ServiceError as error:
                    found.failures[catalogue.label] = error

    async def _find_abstract(self, found: Lookup) -> None:
        for catalogue in self._all:
            versions = found.match.versions if found.match.is_same_work else ()
            if not versions or any(work.abstract for work in versions):
                return
            named = replace(found.reference, doi=versions[0].doi, arxiv=versions[0].arxiv)
            if named.identifier and catalogue.label != versions[0].catalogue:
                await _add(found, catalogue, catalogue.fetch, named)


async def _add(
    found: Lookup,
    catalogue: Catalogue,
    request: Callable[[Reference], Awaitable[list[Work]]],
    reference: Reference,
) -> None:
    try:
        found.works += await request(reference)
    except ServiceError as error:
        found.failures[catalogue.label] = error
