"""What the generated columns are called in each language."""

LANGUAGES = ("en", "nl", "de")
# A measure that is not counted has its article. A label has its plural.
ENTRIES = """
revenue: revenue|de omzet|der Umsatz
profit: profit|de winst|der Gewinn
spend: spend|de besteding|der Aufwand
premium: premium income|de premieomzet|das Prämienvolumen
mrr: MRR|de abonnementsomzet|der Abo-Umsatz
orders: orders|bestellingen|Bestellungen
returned: returns|retouren|Retouren
shipments: shipments|zendingen|Sendungen
delayed: delayed shipments|vertragingen|Verspätungen
signups: sign-ups|aanmeldingen|Anmeldungen
upgrades: upgrades|upgrades|Upgrades
claims: claims|schademeldingen|Schadensfälle
rejected: rejected claims|afwijzingen|Ablehnungen
bookings: bookings|boekingen|Buchungen
cancelled: cancellations|annuleringen|Stornierungen
avg_order_value: the average order value|de gemiddelde orderwaarde|der Durchschnittsbon
avg_price: the average price|de gemiddelde prijs|der Durchschnittspreis
avg_rating: the average rating|de gemiddelde beoordeling|die Durchschnittsbewertung
discount_pct: the discount rate|het kortingspercentage|die Rabattquote
churn_rate: the churn rate|het opzegpercentage|die Kündigungsquote
renewal_rate: the renewal rate|het verlengingspercentage|die Verlängerungsquote
occupancy_pct: the occupancy rate|de bezettingsgraad|die Auslastung
damage_rate: the damage rate|het schadepercentage|die Schadensquote
region: region/regions|regio/regio's|Region/Regionen
store: store/stores|winkel/winkels|Filiale/Filialen
category: category/categories|categorie/categorieën|Kategorie/Kategorien
product: product/products|product/producten|Produkt/Produkte
carrier: carrier/carriers|vervoerder/vervoerders|Spedition/Speditionen
channel: channel/channels|kanaal/kanalen|Kanal/Kanäle
broker: broker/brokers|tussenpersoon/tussenpersonen|Agentur/Agenturen
hotel: hotel/hotels|hotel/hotels|Hotel/Hotels
year: year/years|jaar/jaren|Jahr/Jahre
quarter: quarter/quarters|kwartaal/kwartalen|Quartal/Quartale
month: month/months|maand/maanden|Monat/Monate
day: day/days|dag/dagen|Tag/Tage
row: row/rows|rij/rijen|Zeile/Zeilen
"""
GLOSSARY = {key: dict(zip(LANGUAGES, words.split("|"), strict=True))
            for key, words in (line.split(": ") for line in ENTRIES.strip().splitlines())}
ARTICLES = {"the": "a", "de": "een", "het": "een", "der": "einen", "die": "eine", "das": "ein"}


def term(key: str, language: str) -> tuple[str, str]:
    """The article, which may be empty, and the noun. An unknown column keeps its own name."""
    words = GLOSSARY.get(key, {}).get(language, key.replace("_", " "))
    article, _, noun = words.partition(" ")
    return (article, noun) if article in ARTICLES else ("", words)


def nouns(key: str, language: str) -> tuple[str, str]:
    one, _, many = term(key, language)[1].partition("/")
    return one, many or (one + "s" if not one.endswith(("s", "y")) else one + " values")


def column_name(key: str, language: str) -> str:
    return key if language == "en" else nouns(key, language)[0].lower().replace(" ", "_").replace("-", "_")


KEYS = {column_name(key, language): key for key in GLOSSARY for language in LANGUAGES}
