"""Settings and texts for the property-based tests."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

seeded = settings(
    max_examples=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
_AWKWARD = [*" \t\n\r,;|\"'\\=+-@#(){}[]<>&.\xa0\xad\u2028é😀漢", "\r\n", "bought", "The", "text"]
texts = st.lists(st.sampled_from(_AWKWARD), max_size=20).map("".join)


def spans_in(text):
    """Lists of offsets that may cut words, overlap and repeat."""
    if not text:
        return st.just([])
    ends = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True)
    return st.lists(ends.map(sorted).map(tuple), max_size=5)
