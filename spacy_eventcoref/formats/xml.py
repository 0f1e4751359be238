"""XML, without expanding entities or fetching anything."""

import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from ..errors import EventCorefError
from ..io.files import decode_file
from ..io.messages import Warn

_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf-?(?:8|16))([\w.-]+)""", re.I)


def parse_xml(data: bytes, name: str, warn: Warn | None = None) -> Element:
    """Return the root element. Errors call the file `name`."""
    try:
        # An editor that saves a file anew leaves its declaration of UTF-8 as it was.
        declared = _DECLARED.match(data)
        text = data.decode(declared[1].decode()) if declared else decode_file(data, name, warn)
        root: Element = fromstring(text.lstrip())
    except (LookupError, ParseError, UnicodeError) as error:
        raise EventCorefError(f"{name}: broken XML ({error}). Repair or remove it.") from None
    except DefusedXmlException:
        raise EventCorefError(f"{name}: it declares XML entities. Write them out.") from None
    return root
