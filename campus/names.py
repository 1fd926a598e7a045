from corpus.models import Repeats

from .models import Profile


def campus_names(profile: Profile | None = None) -> list[str]:
    """What the campus is called: in its profile, and in the address of its site."""
    profile = profile or Profile.current()
    host = Repeats.objects.order_by("-pages").values_list("host", flat=True).first() or ""
    return [*profile.names, *filter(str.isalpha, host.split(".")[-2:-1])]
