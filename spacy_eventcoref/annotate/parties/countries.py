"""Countries and their unions, by name, abbreviation and adjective."""

from functools import cache

# A name, its other names, and after the colon its adjectives.
_COUNTRIES = """Afghanistan:Afghan; Albania:Albanian; Algeria:Algerian; Angola:Angolan;
Argentina:Argentine,Argentinian; Armenia:Armenian; Australia:Australian; Austria:Austrian;
Azerbaijan:Azerbaijani,Azeri; Bahamas:Bahamian; Bahrain:Bahraini; Bangladesh:Bangladeshi;
Barbados:Barbadian; Belarus:Belarusian; Belgium:Belgian; Belize:Belizean; Benin:Beninese;
Bhutan:Bhutanese; Bolivia:Bolivian; Bosnia and Herzegovina,Bosnia:Bosnian; Botswana:Botswanan;
Brazil:Brazilian; Brunei:Bruneian; Bulgaria:Bulgarian; Burkina Faso:Burkinabe; Burundi:Burundian;
Cambodia:Cambodian; Cameroon:Cameroonian; Canada:Canadian; Cape Verde:Cape Verdean;
Central African Republic:; Chad:Chadian; Chile:Chilean; China,People's Republic of China:Chinese;
Colombia:Colombian; Comoros:Comorian; Congo:Congolese; Costa Rica:Costa Rican; Croatia:Croatian;
Cuba:Cuban; Cyprus:Cypriot; Czech Republic,Czechia:Czech; Czechoslovakia:Czechoslovak;
Democratic Republic of the Congo,Democratic Republic of Congo,DR Congo,DRC:; Denmark:Danish;
Djibouti:Djiboutian; Dominican Republic:Dominican; East Germany:East German;
East Timor,Timor-Leste:Timorese; Ecuador:Ecuadorean,Ecuadorian; Egypt:Egyptian;
El Salvador:Salvadoran; England:; Equatorial Guinea:; Eritrea:Eritrean; Estonia:Estonian;
Eswatini,Swaziland:Swazi; Ethiopia:Ethiopian;
European Community,EC,EEC,European Economic Community:; European Union,EU:; Fiji:Fijian;
Finland:Finnish; France:French; Gabon:Gabonese; Gambia:Gambian; Georgia:Georgian; Germany:German;
Ghana:Ghanaian; Greece:Greek; Grenada:Grenadian; Guatemala:Guatemalan; Guinea:Guinean;
Guinea-Bissau:; Guyana:Guyanese; Haiti:Haitian; Honduras:Honduran; Hong Kong:; Hungary:Hungarian;
Iceland:Icelandic; India:Indian; Indonesia:Indonesian; Iran:Iranian; Iraq:Iraqi; Ireland:Irish;
Israel:Israeli; Italy:Italian; Ivory Coast,Cote d'Ivoire:Ivorian; Jamaica:Jamaican; Japan:Japanese;
Jordan:Jordanian; Kazakhstan:Kazakh; Kenya:Kenyan; Kosovo:Kosovan; Kuwait:Kuwaiti;
Kyrgyzstan:Kyrgyz; Laos:Laotian; Latvia:Latvian; Lebanon:Lebanese; Lesotho:; Liberia:Liberian;
Libya:Libyan; Liechtenstein:; Lithuania:Lithuanian; Luxembourg:; Madagascar:Malagasy;
Malawi:Malawian; Malaysia:Malaysian; Maldives:Maldivian; Mali:Malian; Malta:Maltese;
Mauritania:Mauritanian; Mauritius:Mauritian; Mexico:Mexican; Moldova:Moldovan; Monaco:;
Mongolia:Mongolian; Montenegro:Montenegrin; Morocco:Moroccan; Mozambique:Mozambican;
Myanmar,Burma:Burmese; Namibia:Namibian; Nepal:Nepalese,Nepali; Netherlands,Holland:Dutch;
New Zealand,NZ:; Nicaragua:Nicaraguan; Niger:Nigerien; Nigeria:Nigerian;
North Korea,DPRK:North Korean; North Macedonia,Macedonia:Macedonian; Norway:Norwegian; Oman:Omani;
Pakistan:Pakistani; Palestine:Palestinian; Panama:Panamanian; Papua New Guinea:;
Paraguay:Paraguayan; Peru:Peruvian; Philippines:Philippine,Filipino; Poland:Polish;
Portugal:Portuguese; Qatar:Qatari; Romania:Romanian; Russia,Russian Federation:Russian;
Rwanda:Rwandan; Samoa:Samoan; Saudi Arabia:Saudi,Saudi Arabian; Scotland:Scottish;
Senegal:Senegalese; Serbia:Serbian; Seychelles:; Sierra Leone:Sierra Leonean; Singapore:Singaporean;
Slovakia:Slovak; Slovenia:Slovenian; Solomon Islands:; Somalia:Somali; South Africa:South African;
South Korea:South Korean; South Sudan:South Sudanese; Soviet Union,USSR:Soviet; Spain:Spanish;
Sri Lanka:Sri Lankan; Sudan:Sudanese; Suriname:Surinamese; Sweden:Swedish; Switzerland:Swiss;
Syria:Syrian; Taiwan:Taiwanese; Tajikistan:Tajik; Tanzania:Tanzanian; Thailand:Thai; Togo:Togolese;
Tonga:Tongan; Trinidad and Tobago:Trinidadian; Tunisia:Tunisian; Turkey,Turkiye:Turkish;
Turkmenistan:Turkmen; Uganda:Ugandan; Ukraine:Ukrainian; United Arab Emirates,UAE:Emirati;
United Kingdom,UK,Britain,Great Britain:British; United Nations,UN:;
United States,US,USA,America,United States of America:American; Uruguay:Uruguayan; Uzbekistan:Uzbek;
Vanuatu:; Vatican:; Venezuela:Venezuelan; Vietnam:Vietnamese; Wales:Welsh; West Germany:West German;
Yemen:Yemeni; Yugoslavia:Yugoslav; Zaire:Zairean; Zambia:Zambian; Zimbabwe:Zimbabwean"""
UNIONS = frozenset({"European Community", "European Union", "United Nations"})


@cache
def _table() -> dict[str, tuple[str, bool]]:
    table: dict[str, tuple[str, bool]] = {}
    for row in _COUNTRIES.split(";"):
        names, adjectives = (part.split(",") for part in row.strip().split(":"))
        table |= {name.lower(): (names[0], False) for name in names}
        table |= {adjective.lower(): (names[0], True) for adjective in adjectives if adjective}
    return table


def country_of(text: str) -> str | None:
    """Return the usual name of the country that a name or an adjective stands for."""
    found = _table().get(text.lower().replace(".", ""))
    return found[0] if found else None


def is_nationality(text: str) -> bool:
    """Return whether the text is a country's adjective."""
    return _table().get(text.lower(), ("", False))[1]
