from corpus.keeping import kept
from corpus.models import Repeats

from .models import Profile


def campus_names(profile: Profile | None = None) -> list[str]:
    """What the campus is called: in its profile, and in the address of its site."""
    return [*(profile or Profile.current()).names, *filter(str.isalpha, _main_host().split(".")[-2:-1])]


@kept("corpus_repeats")
def _main_host() -> str:
    return Repeats.objects.order_by("-pages").values_list("host", flat=True).first() or ""
