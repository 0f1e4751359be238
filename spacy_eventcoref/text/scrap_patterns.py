"""How the scraps around an article are worded. Each pattern sees one line or one sentence."""

import re

_FLAGS = re.IGNORECASE | re.VERBOSE
_NAME_WORD = r"(?:[A-Z\xc0-\xde][\w.-]*(?:['\u2019][A-Z]\w+)?|van|von|de|der|da|al|bin)"
_NAME = rf"{_NAME_WORD}(?: {_NAME_WORD}){{1,4}}"
_ROLE = (
    r"(?:staff|writers?|reporters?|correspondents?|editors?|columnists?|contributors?|journalists?"
    r"|producers?|photographers?)"
)
_PICTURE = r"(?:photo(?:graph)?|picture|pic|image|illustration)"

# "… [+377 chars]", with the word that it cuts.
TRUNCATION = re.compile(
    r"(?:(?<!\S)\S{1,80}?)??(?:(?:\u2026\u2060*|\.\.\.) ?)?"
    r"\[\+?\d{1,9} (?:chars|characters|words)\]"
)
ELISION = re.compile(
    r"""(?:\[(?:\u2026\u2060*|\.\.\.)\] | \[truncated\]
        | (?:(?<![\w'\u2019-])(?P<word>[^\W\d]{1,40}))?(?P<dots>\u2026\u2060*|\.\.\.))
    (?=[ ]*(?:$ | \n | https?:// | read[ ]more | continue[ ]reading))""",
    _FLAGS,
)
BYLINE = re.compile(
    rf"(?i:(?:(?:written|story|reported|posted|words|edited) )?by:?|author:|byline:) "
    rf"(?!(?i:\w+day|the|then|now|early|late|mid|next|last)\b){_NAME}"
)
# What may follow the name. Any other word in lower case makes the line a sentence.
AFTER_A_BYLINE = re.compile(
    rf"""{_ROLE} | and | for | in | of | on | at | the | with | to | van | von | de | [ap]\.?m\.?
    | senior | chief | special | news | published | updated | posted | \w+[@.]\w.*""",
    _FLAGS,
)
ROLE = re.compile(rf"\b{_ROLE}\b", re.IGNORECASE)
STAMP = re.compile(
    r"""(?:(?:first|last|originally)[ ])?(?:published|updated|posted|modified)(?:[ ](?:on|at))?:?[ ]
    (?:\w+day,?[ ] | [a-z]{3,9}\.?[ ])?\d""",
    _FLAGS,
)
CAPTION = re.compile(
    rf"""[(\[]?(?:(?:file[ ]|main[ ])?{_PICTURE}(?:[ ](?:credit|caption))?[ ]?: | caption[ ]?:
    | (?:image|media|video)[ ](?:caption|source|copyright)\b
    | (?-i:FILE(?:[ ]PHOTO)?[ ]?[-\u2013\u2014:])
    | (?:pictured|above)(?:[ ](?:above|below|left|right))?[ ]?: | image[ ]\d+[ ]of\b
    | in[ ]this[ ][\w .,]{{0,40}}\b(?:photo(?:graph)?|image)\b)""",
    _FLAGS,
)
# What follows a caption.
CREDIT = re.compile(
    rf"""[(\[](?:(?:\w+[ ]){{0,2}}{_PICTURE}s?(?:[ ]credit)?[ ]?(?:[:/]|by\b|courtesy\b)
        | credit[ ]?:
        | [^()\[\]]{{0,60}}(?:getty[ ]images|file[ ]photo|/[ ]?(?:reuters|afp|ap|epa)\b))
        [^()\[\]]{{0,120}}[)\]]
    | (?:^|(?<=[.!?][ ])|(?<=\|[ ]))(?-i:(?=[A-Z]))
        (?:{_PICTURE}s?(?:[ ]credit)?(?:[ ]?:|[ ]by\b|[ ]courtesy\b) | credit:
        | (?-i:(?:REUTERS|AFP|EPA|AP[ ]Photo)/)| [\w ]{{0,40}}(?:/|[ ]via[ ])getty[ ]images)
        [^.]{{0,80}}\.?$""",
    _FLAGS,
)
# A line that points to another article.
POINTER = re.compile(
    r"""(?:(?:previous[ ])?related(?:[ ](?:story|stories|article|coverage|content|link)s?)?
    | see[ ]also
    | read[ ](?:more|also|next) | also[ ]read | don['\u2019]t[ ]miss)[ ]?[:|]""",
    _FLAGS,
)
# The heading of a list of other articles.
LIST_HEADING = re.compile(
    r"""(?:related(?:[ ](?:stories|articles|coverage|content|links|news|headlines|posts))?
    | more[ ](?:from[ ](?:the[ ])?(?-i:[A-Z])[\w .]{1,30}
        |stories|news|headlines|on[ ]this[ ](?:story|topic))
    | most[ ](?:read|popular|viewed) | you[ ](?:may|might)[ ]also[ ]like | read[ ](?:more|next)
    | trending(?:[ ](?:now|stories))? | recommended(?:[ ](?:stories|for[ ]you))?):?""",
    _FLAGS,
)
# From here to the end of the line.
COPYRIGHT = re.compile(
    r"""[(\[]?(?:\xa9 | copyright:?[ ](?:\xa9|\(c\)|(?:19|20)\d\d\b)
    | \(c\)[ ](?:copyright|(?:19|20)\d\d\b)
    | copyright\b.{0,80}\b(?:19|20)\d\d\.?$)""",
    _FLAGS,
)
# A sentence that begins so speaks to the reader, or of the article.
APPEAL = re.compile(
    r"""[(\[]?(?:please[ ])?(?:
      (?:subscribe|sign[ ](?:up|in)|log[ ]?in|register|donate)
        (?:[,.!]|$|[ ](?:to|now|today|for|here|and|or|below|free)\b)
    | (?:click|tap)[ ]here | (?:continue|keep)[ ]reading | to[ ](?:continue|keep)[ ]reading
    | read[ ](?:more|the[ ](?:full|rest|original|whole))\b | (?:read[ ]or[ ])?share[ ]this\b
    | (?:follow|like|find)[ ].{0,60}(?:\bon[ ](?:twitter|facebook|instagram|x|bluesky)\b|@\w)
    | follow[ ]us\b | download[ ](?:our|the)\b.{0,60}\bapps?\b | check[ ]back\b
    | stay[ ](?:with|tuned)\b.{0,80}\b(?:updates|latest|details|information)\b
    | (?:get|want|never[ ]miss|receive)\b.{0,100}
        \b(?:inbox|newsletters?|unlimited[ ](?:digital[ ])?access)\b
    | (?:already|become|not)[ ]an?[ ](?:\w+[ ])?(?:subscriber|member)\b
        (?:\?|[ ]?(?:today|now|yet|to|and)\b|\.)
    | you(?:['\u2019]ve|[ ]have)\b.{0,60}
        \b(?:free[ ](?:articles?|stories)|article[ ]limit|subscription)\b
    | support[ ](?:our|local|independent|quality)[ ]journalism
    | thanks?(?:[ ]you)?[ ]for[ ](?:reading|subscribing)
    | (?:check|confirm|verify|enter)[ ].{0,30}\b(?:your|the)[ ]e-?mail\b
    | (?:enable|turn[ ]on)[ ](?:javascript|js|cookies) | your[ ]browser\b
    | you[ ](?:need|must|can)\b.{0,60}\b(?:flash[ ]player|javascript|sign[ ]up|subscribe)\b
    | (?:if[ ]you[ ]click|by[ ]clicking)[ ]\W?(?:accept|agree) | loading[\w ]{0,20}\.\.\.
    | (?:for[ ]more|to[ ](?:see|watch|read|get|learn))\b.{0,100}\b(?:click|tap)[ ]here
    | keep[ ]up[ ]with\b.{0,100}\bapps?\b
    | (?:we|this[ ](?:web)?site)[ ]uses?[ ]cookies
    | advertisement\W*$ | (?:story|article)[ ]continues[ ](?:below|after)
    | this[ ]is[ ]a[ ](?:developing|breaking)[ ](?:news[ ])?story
    | this[ ](?:story|article|content|material|post)[ ](?:may[ ]not|cannot|will[ ]be[ ]updated
        |(?:has[ ]been|was)[ ](?:updated|(?:first|originally)[ ]published)
        |(?:first|originally)[ ]appeared
        |is[ ](?:only[ ])?(?:available|reserved|exclusive|for[ ]subscribers))
    | (?:reproduction|redistribution|republication)\b.{0,100}\b(?:prohibited|permission)
    | the[ ]post[ ].{1,250}[ ](?:appeared[ ]first|first[ ]appeared)[ ]on
    | (?:additional[ ])?(?:reporting|editing|writing|compiled|edited)[ ]by[ ](?-i:[A-Z])
    | (?:contact|reach|e-?mail)[ ].{0,60}\w@\w
    | .{0,150}\b(?:all[ ]rights[ ]reserved | can[ ]be[ ](?:reached|contacted)[ ]at[ ]\S+@
        | contributed[ ](?:to[ ]this[ ](?:report|story|article)|reporting)\b)
    )""",
    _FLAGS,
)
# With one of these, the sentence is part of the news.
REPORTED = re.compile(r"\b(?:said|says|told|wrote)\b|[\"\u201c\u201d]")
