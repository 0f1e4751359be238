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
        root: Element = fromstring(decode_xml(data, name, warn).lstrip())
    except (ParseError, UnicodeError) as error:
        raise _broken(name, error) from None
    except DefusedXmlException:
        raise entities_error(name) from None
    return root


def decode_xml(data: bytes, name: str, warn: Warn | None) -> str:
    """Return the text, in the encoding that it declares."""
    # An editor that saves a file anew leaves its declaration of UTF-8 as it was.
    declared = _DECLARED.match(data)
    try:
        return data.decode(declared[1].decode()) if declared else decode_file(data, name, warn)
    except (LookupError, UnicodeError) as error:
        raise _broken(name, error) from None


def entities_error(name: str) -> EventCorefError:
    return EventCorefError(f"{name}: it declares XML entities. Write them out.")


def _broken(name: str, error: Exception) -> EventCorefError:
    return EventCorefError(f"{name}: broken XML ({error}). Repair or remove it.")
