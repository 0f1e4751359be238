"""XML parsing for the corpus readers."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from ..errors import EventCorefError


def parse_xml(data: bytes, name: str) -> Element:
    try:
        root: Element = fromstring(data)
    except ParseError as error:
        raise EventCorefError(f"{name}: broken XML ({error}). Repair or remove it.") from None
    except DefusedXmlException:
        raise EventCorefError(f"{name}: it declares XML entities. Write them out.") from None
    return root
