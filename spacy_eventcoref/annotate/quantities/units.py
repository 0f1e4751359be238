"""The words of numbers, currencies and measures."""

from ..words.flat import word_set

_TO_NINETEEN = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: i for i, word in enumerate(_TO_NINETEEN.split())} | {
    word: 20 + 10 * i for i, word in enumerate(_TENS.split())
}
SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "lakh": 10**5,
    "crore": 10**7,
    **dict.fromkeys(("million", "mln", "mn"), 10**6),
    **dict.fromkeys(("billion", "bln", "bn"), 10**9),
    **dict.fromkeys(("trillion", "trn", "tn"), 10**12),
}
# Scales only in sums of money: "5m" is also five metres.
MONEY_SCALES = {"k": 10**3, "m": 10**6, "b": 10**9}
FRACTIONS = {"half": "0.5", "quarter": "0.25", "½": "0.5", "¼": "0.25", "¾": "0.75"}

QUALIFIERS = {
    **dict.fromkeys(
        ("at least", "more than", "over", "above", "in excess of", "no fewer than", "not less than",
         "no less than", "upwards of", "a minimum of", "just over", "well over"),
        "at least",
    ),
    **dict.fromkeys(
        ("up to", "at most", "as many as", "as much as", "less than", "fewer than", "under",
         "below", "no more than", "not more than", "a maximum of", "just under"),
        "at most",
    ),
    **dict.fromkeys(
        ("about", "around", "some", "nearly", "almost", "roughly", "approximately", "close to",
         "an estimated"),
        "about",
    ),
}  # fmt: skip

SIGNS = {
    "$": "USD", "us$": "USD", "u.s.$": "USD", "c$": "CAD", "ca$": "CAD", "cdn$": "CAD", "a$": "AUD",
    "au$": "AUD", "nz$": "NZD", "hk$": "HKD", "s$": "SGD", "nt$": "TWD", "r$": "BRL", "£": "GBP",
    "€": "EUR", "¥": "JPY", "₹": "INR", "₩": "KRW", "₦": "NGN", "₽": "RUB", "rs": "rupees",
    "rs.": "rupees",
}  # fmt: skip
CODES = word_set("USD EUR GBP JPY CHF CAD AUD NZD HKD SGD CNY INR BRL ZAR SEK NOK DKK KRW MXN")

# A currency's word -> its code, or the word itself where several countries use it.
CURRENCIES = {
    form: unit
    for unit, forms in {
        "USD": "dollar dollars dlr dlrs",
        "GBP": "stg sterling",
        "EUR": "euro euros",
        "JPY": "yen",
        "CNY": "yuan renminbi",
        "DEM": "marks mark deutschemarks",
        "NLG": "guilder guilders",
        "ESP": "peseta pesetas",
        "ITL": "lire",
        "ATS": "schilling schillings",
        "FIM": "markka",
        "GRD": "drachma drachmas",
        "RUB": "rouble roubles ruble rubles",
        "UAH": "hryvnia hryvnias",
        "PLN": "zloty zlotys",
        "HUF": "forint forints",
        "ZAR": "rand",
        "NGN": "naira",
        "THB": "baht",
        "MYR": "ringgit",
        "IDR": "rupiah",
        "BDT": "taka",
        "BRL": "reais",
        "ILS": "shekel shekels",
        "pounds": "pound pounds",
        "francs": "franc francs",
        "pesos": "peso pesos",
        "rupees": "rupee rupees",
        "crowns": "crown crowns krona kronor krone kroner",
        "lira": "lira",
        "dinars": "dinar dinars",
        "dirhams": "dirham dirhams",
        "riyals": "riyal riyals rial rials",
        "shillings": "shilling shillings",
        "escudos": "escudo escudos",
        "bolivars": "bolivar bolivars",
        "cruzados": "cruzado cruzados",
    }.items()
    for form in forms.split()
}
HUNDREDTHS = {
    **dict.fromkeys(("cent", "cents", "ct", "cts", "¢"), "USD"),
    **dict.fromkeys(("p", "pence"), "GBP"),
}
# A nation -> the code of its dollar, franc, peso or the like.
NATIONS = {
    "u.s.": "USD", "u.s": "USD", "us": "USD", "american": "USD", "canadian": "CAD", "can": "CAD",
    "australian": "AUD", "new zealand": "NZD", "n.z.": "NZD", "nz": "NZD", "hong kong": "HKD",
    "h.k.": "HKD", "hk": "HKD", "singapore": "SGD", "taiwan": "TWD", "new taiwan": "TWD",
    "zimbabwe": "ZWL", "jamaican": "JMD", "swiss": "CHF", "french": "FRF", "belgian": "BEF",
    "luxembourg": "LUF", "mexican": "MXN", "philippine": "PHP", "argentine": "ARS",
    "chilean": "CLP", "colombian": "COP", "indian": "INR", "pakistani": "PKR", "swedish": "SEK",
    "norwegian": "NOK", "danish": "DKK", "czech": "CZK", "british": "GBP", "egyptian": "EGP",
    "irish": "IEP", "turkish": "TRY", "saudi": "SAR", "kuwaiti": "KWD", "kenyan": "KES",
    "japanese": "JPY", "chinese": "CNY", "german": "DEM", "west german": "DEM", "dutch": "NLG",
    "italian": "ITL", "russian": "RUB", "south african": "ZAR", "finnish": "FIM", "euro": "EUR",
}  # fmt: skip
PERCENT = ("%", "percent", "per cent", "pct")
POINTS = {
    **dict.fromkeys(("percentage point", "percentage points", "pct points"), "percentage points"),
    **dict.fromkeys(("basis point", "basis points", "bps"), "basis points"),
    **dict.fromkeys(("point", "points"), "points"),
}

MONTHS = word_set(
    """january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec"""
)
DAYS = word_set(
    """monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight
    overnight"""
)
# A number before one of these is a time, an age, an address or a calibre.
NO_UNITS = word_set(
    """year yr month mth week day hour hr minute min second decade century quarter night morning
    time a.m. p.m. a.m p.m am pm o'clock gmt utc est edt block caliber calibre gauge mm street st
    avenue ave road rd"""
)
# A number after one of these is a label.
LABELS = word_set(
    """age aged ages no. number chapter section article route highway interstate flight room page
    image channel fiscal phase #"""
)
SHARES = word_set("share shares shr ads adr")
