"""The words of dates, in lower case and without accents."""


def _numbered(rows: list[str], start: int) -> dict[str, int]:
    return {word: number for number, row in enumerate(rows, start) for word in row.split()}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MONTHS = _numbered(
    [
        "january jan janvier janv",
        "february feb fevrier fevr fev",
        "march mar mars",
        "april apr avril avr",
        "may mai",
        "june jun juin",
        "july jul juillet juill juil",
        "august aug aout aou",
        "september sept sep septembre",
        "october oct octobre",
        "november nov novembre",
        "december dec decembre",
    ],
    start=1,
)
WEEKDAYS = _numbered(
    [
        "monday mon lundi lun",
        "tuesday tues tue mardi mar",
        "wednesday weds wed mercredi mer",
        "thursday thurs thur thu jeudi jeu",
        "friday fri vendredi ven",
        "saturday sat samedi sam",
        "sunday sun dimanche dim",
    ],
    start=0,
)
SHORT_WEEKDAYS = _numbered(["lu mo", "ma tu", "me we", "je th", "ve fr", "sa", "di su"], start=0)
"""Only at the start of a text, before a number."""
DAYS_FROM_TODAY = _numbered(["today tonight aujourd'hui", "tomorrow demain"], start=0)
NAMED_HOURS = {"noon": 12, "midi": 12, "midnight": 24, "minuit": 24}

RANGE_WORDS = _words(
    "- ~ _ au to through thru until till til jusqu'au jusqu'a fin end ends » > › → ⟶ ⇒ ➔ ➜ ➝ ➞ ➡ ► ▶ ▸"
)
UNTIL_WORDS = _words("until till til jusqu'a")
LIST_WORDS = _words("& + / ; et and ou or puis")
DOOR_WORDS = _words("door doors porte portes accueil gates")
SHOW_WORDS = _words(
    "show shows showtime showtimes spectacle concert music musique start starts begins debut curtain performance"
    " representation representations film movie projection"
)
FILLERS = _words(
    "le les du de des the of on at from starting partir open opens ouverture ouvrent date dates heure heures time"
    " times when quand horaire @ | • · . : ( ) [ ] * ⋅ ● ▪ ■"
)
"""What may stand between the parts of a date without changing it."""

NUMBERED_THINGS = _words(
    "salle studio room hall local cours class partie part vol volume no episode acte act niveau level age ages"
    " saison season semaine week jour day groupe group op opus"
)
"""The number after one of these is no day: "Salle 2, 15 mai"."""
UNITS = _words("ans an years year yrs mois months min mins minutes places seats jours days semaines weeks km")

ZONE_ABBREVIATIONS = {
    name: offset
    for offset, names in {
        "Z": "z utc gmt",
        "-02:30": "ndt hat",
        "-03:00": "adt haa",
        "-03:30": "nst hnt",
        "-04:00": "ast hna edt hae",
        "-05:00": "est hne cdt hac",
        "-06:00": "cst hnc mdt har",
        "-07:00": "mst hnr pdt hap",
        "-08:00": "pst hnp",
        "+01:00": "cet",
        "+02:00": "cest",
        "": "et pt mt ct he",  # These name a zone, but not whether it is summer there.
    }.items()
    for name in names.split()
}
