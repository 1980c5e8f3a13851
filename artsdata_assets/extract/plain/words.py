"""The French and English words by which the parts of a page are told apart.

Patterns match folded text: lower case, with no accents. Sets of classes hold the words that many sites use in them.
"""

import re


def set_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _any(text: str, before: str = r"\b", after: str = r"\b") -> re.Pattern[str]:
    """Compiles a list of patterns that are separated by commas or line ends."""
    choices = filter(None, map(str.strip, re.split(r",(?!\d)|\n", text)))
    return re.compile(f"{before}(?:{'|'.join(choices)}){after}")


def _whole(text: str) -> re.Pattern[str]:
    return _any(text, r"^\W*", r"\W*$")


def _opening(text: str) -> re.Pattern[str]:
    return _any(text, r"^\W*")


# Classes

HIDING_CLASSES = set_of(
    """hidden hide d-none is-hidden invisible sr-only visually-hidden visuallyhidden screen-reader-text show-for-sr
    element-invisible w-condition-invisible"""
)
HIDDEN_ON_WIDE_SCREENS = re.compile(
    r"(?<![\w:-])(?:(?:sm|md|lg):hidden|d-(?:sm|md|lg)-none|hide-for-(?:medium|large)|show-for-small-only)(?![\w-])"
)
SHOWN_ON_WIDE_SCREENS = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|inline|grid|table)")
ALIGNMENT = re.compile(r"\b(?:justify|align|items|text|flex|float|self|place)-(?:\w+-)?(?:start|end|center)\b")
"""Such classes only place an element, whatever their words."""
TAXONOMY = re.compile(r"\b(?:type|status|format|category|cat|tag)-(?=[a-z])(?!name|label|li[ns]|te?xt|item|wrap)")
"""In "category-jazz", it says what the element is about and not what it is."""
PANEL_CLASSES = set_of("tab tabs pane panel accordion collapse toggle slide")
TAB_CLASSES = set_of("tab pane tabpanel")
TITLE_CLASSES = set_of("title titre name nom headline headliner headliners heading header")
SIDE_CLASSES = set_of(
    """subtitle sub sous soustitre tagline subheading surtitre eyebrow kicker prefix suffix category categories
    categorie cat genre type tag tags badge label author auteur credits presenter support price prix btn button
    series serie bouton cta more excerpt status age breadcrumb breadcrumbs share attribute note format version"""
)
"""Of text that goes with a title but is none."""
DESCRIPTION_CLASSES = set_of("description desc")
VENUE_CLASSES = set_of("venue venues location lieu lieux salle place where room endroit ville city")
BADGE_CLASSES = set_of("badge tag status category categorie genre subtitle location venue lieu")
"""Of a span that is inside a title but no part of it."""
MASTHEAD_IDS = set_of("header masthead site-header entete")
LOGO_CLASSES = set_of("logo brand branding masthead")
PICKED_CLASSES = set_of("active current selected")
DAY_CLASSES = set_of("day date jour")
DOOR_CLASSES = set_of("door doors portes")
ARROW = re.compile(r"arrow|fleche|(?:date|time)[_-]+(?:divider|sep)")
"""In the class of an icon or of an empty element."""
END_CLASSES = set_of("end fin")
POSTING_CLASSES = set_of(
    "published publish pubdate posted updated modified created submitted byline postdate lastpost timestamp"
)
COMMENT_CLASSES = set_of("comment commentaire commentlist tweet tweets twitter cookie consent")
NEWS_CLASSES = set_of("news nouvelle nouvelles actualite actualites actu actus blog blogue communique press presse")
EVENT_CLASSES = set_of(
    """event events eventlist evenement evenements spectacle spectacles concert concerts gig gigs agenda calendar
    calendrier performance performances production productions activite activites programmation showtimes seance"""
)

# Words around a date

NOT_A_START = _any(
    r"""publiee?s?, published, publication, parue?, posted, postee?, diffusee?, ecrit, written
    mise? a jour, updated?, modifiee?, modified
    revised, revisee?, submitted, soumis, added, ajoutee?, copyright, retrieved, consultee?
    date limite, deadlines?, echeance, avant, before, d'ici, au plus tard, no later than, due, closes?, expires?
    jusqu'?(?:au|a)?, until, till, through, thru, (?<!week.)ends?, ending, finish(?:es)?, fin, se termine
    ^(?:to|au), closing, (?:now(?: \w+)?|ongoing|en cours|actuellement|maintenant) ?(?:-|to|au)
    depuis, since, apres, after
    en vente, on[ -]sale, pre-?ventes?, pre-?sales?, mise en vente, ventes?, available, disponibles?
    inscriptions?, registrations?, register by, apply by, rsvp by, applications?, candidatures?, submissions?, tirage
    nee?, born, died, decedee?, creee?, creation, fondee?, founded, premiered, parution
    released?, sortie?(?: nationale)?, (?<!\w )(?:au cinema|en salles?|in (?:theat(?:er|re)s|cinemas))
    recorded, enregistree?, fermee?s?, fermeture, closed, reouverture, reopens?, en vigueur, effective, as of
    initialement, originally, (?:original|previous) date, date (?:initiale|d'origine), ancienne date
    (?:initialement|etait) prevue?, originally (?:scheduled|planned|set)(?: for)?
    rain (?:date|day), (?:en|in) (?:cas de|case of) (?:pluie|rain)\D*
    entree en (?:fonction|poste), start of employment, entre, between
    (?:rescheduled|postponed|moved) from, residence, valide?s?, valables?
    order by, ordered, commande[rz]? avant, ouverte?s?, livraison(?: \w+)?, delivery, ships""",
    after=r"(?:[\s:']+(?:le|les|du|des|de|a|en|au|on|the|of|from|by|is|est|date|partir|compter|public|ligne|salles?"
    r"|starts?|opens?|begins?|debut\w*|dernier|last|to|all|everyone|members|aux|membres|grand))*[\s:.]*$",
)
"""The words just before such a date."""
UP_TO = re.compile(r"(?:[→>➔➝]|to|au) ?", re.IGNORECASE)
"""All that comes before a last day, in text as it is written."""
BYGONE = _any("dernier, derniers, passe, last year, (?:a eu|avait) lieu", " ", r"(?= ?[,.]| [a-z]|$)")
"""The words just after one."""
NOT_A_SHOW_TIME = _any(
    r"""duree, duration, running time, runtime, length, ends?, fin, until, jusqu'a, last admission, curfew, entracte
    closes, doors close, (?<=\W )close
    billetterie, box office, guichet, heures d'ouverture, opening (?:hours|times), hours, ouverte?, bar opens?
    on sale, en vente, prix, tarifs?, prices?, cost, tous les jours, daily, every day
    \w+(?:di|che) au \w+(?:di|che), (?:mon|tue|wed|thu)\w* ?(?:-|to) ?(?:fri|sat|sun)\w*"""
)
BOX_OFFICE = _any("billetterie, guichet, box office, ticket office, heures d'ouverture, opening (?:hours|times)")
A_REMARK = re.compile(r"\w{3} (?:le|du|au|on|by) $")
"""Before the date of something else, as in "Rencontre avec les artistes le"."""
SIDE_DATE = _any(
    """vernissage, finissage, (?:opening|closing) reception, opening(?: night)?, previews?, avant-premieres?, scolaires?
    school (?:shows?|matinees?), talkback, artist talk""",
    r"^\W*",
    r"(?:\W+(?:le|les|on|du))?\W*$",
)
"""All that comes before the date of something that goes with an event, as its opening goes with an exhibition."""
POSTING = _any(
    r"""publiee? (?:le|par|dans), published, posted, postee? (?:le|par), diffusee? le, mise? a jour, updated
    (?:\d+|no|aucun|leave a) comment\w*, min(?:utes?)? (?:read|de lecture), ^ ?(?:by|par) [^|]{3,30} \| \w+
    ^ ?(?:by|par|de) \S+ » \w+, it is currently, nous sommes (?:actuellement )?le
    last (?:post|visit), dernier message"""
)
"""On the line of a post's date."""
AT_A_TIME = re.compile(r"(?:\b(?:a|des|de|vers|pour|entre|at|from|between|\w+(?:day|di|che)s?)|[@:,(])\W*$")
"""Just before the time of an event, in a sentence."""
VERSION = _any("v[fo][a-z]{0,5}, st[af], [23]d, imax, 4dx, atmos")
"""Of a film, beside each of its times."""
RUNNING_TIME = _any(r"0?[0-3] ?h(?:rs?)? ?[0-5]?\d(?: ?min\w*)?, \d{2,3} ?min\w*")
AGO = _any("ago, il y a, hier, yesterday")
WEEKDAY = _any("(?:lun|mar|mercre|jeu|vendre|same)dis?, dimanches?, (?:mon|tues|wednes|thurs|fri|satur|sun)days?")
DOORS = _any("doors?, portes?")
PERIOD = re.compile(
    r"\b(?:(?P<season>hiver|winter|printemps|spring|ete|summer|automne|fall|autumn) )?"
    r"(?P<year>20\d\d)(?P<next> ?[-/|] ?(?:20)?\d\d)?\b"
)
PAST = _any("past, previous, passee?s, archives?, anterieure?s")
TO_COME = _any("upcoming, coming, current, next, venir, prochaine?s?, affiche")
MIDDLE_MONTHS = {"hiver": 2, "winter": 2, "printemps": 5, "spring": 5, "automne": 10, "fall": 10, "autumn": 10}
SENTENCE_WORDS = _any(
    """is, are, was, were, will, has, have, we, you, your, our, join, us, est, sont, sera, seront, etait, aura, auront
    ont, avait, presente, accueille, nous, vous, votre, venez, qui, que, se"""
)

# What is an event, and what is none

OCCASION = _any(
    r"""concert, spectacle, recital, soiree, gala, cabaret, festival, vernissage, exposition, atelier
    conference(?! de presse)
    causerie, lancement, formation, projection, representation, heure du conte, club de lecture, portes ouvertes
    (?:aura|auront) lieu, se tiendra, se deroulera, rendez-vous, invite\w*, venez, exhibition, workshop, lecture
    screening, performance, reception, party, open (?:house|mic), story ?time, book (?:club|launch), join us
    takes? place, will be held, invites?, loto, bal, kermesse, vide.greniers?, tournoi, souper, marche de noel, impro"""
)
"""What the announcement of one event says."""
STAGE = _any("shows, showtimes, concerts?, gigs, live music, comedy, theat(?:re|er), performances, screenings")
"""In a heading of a page whose events are in the evening."""
NOT_AN_EVENT = _any(
    r"""fermees?, (?<!la )(?<!guichet )(?<!guichets )fermes?(?=\W*$| (?:le|les|du|pour)\b), fermetures?, closures?
    closed(?=\W*$| (?:for|on|from)\b), ^conges?(?! scolaire), feriee?s?, ^relache$, ^travaux, road ?works?
    ^coupures? d\w*, ^(?:route|rue) barree, ^entraves?(?= (?:a|sur) ), ^avis d'ebullition, ^interruption d\w*
    heures d'ouverture, (?:opening|holiday|office|summer|winter) hours, horaires? (?:d'ete|d'hiver|des fetes|estival)
    date limite, dates limites, deadlines?, appel (?:de|a|aux) (?:projets|candidatures|dossiers|textes|artistes)
    call for \w+, offres? d'emploi, job posting, proces-verba\w+, meeting minutes, infolettre, newsletter, communique
    press release, avis public, public notice, no events?, aucun evenement, aucune activite, rapport annuel
    ^ouverture de(?:s| la) (?:billetterie|ventes?|inscriptions|abonnements|reservations), ^tickets (?:go )?on sale\W*$
    versements?, paiements?, payments?, echeances?, annual report, (?:haute|basse) saison, (?:high|low|off).season"""
)
"""In a title."""
A_WEEK = _opening("semaine du, week of, (?:programmes?|programmation|horaires?|films|seances) du")
"""Before the dates of a week's programme."""
HOLIDAY = _whole(
    r"""noel, veille de noel, jour de l'an, paques, (?:vendredi|lundi) (?:saint|de paques), action de graces?
    (?:fete|journee|jour) (?:nationale ?)?(?:du (?:canada|travail|quebec|souvenir)|des patriotes|de la reine)?
    christmas(?: eve| day)?, new year's (?:eve|day), good friday, easter(?: \w+day)?, thanksgiving(?: day)?
    (?:boxing|canada|victoria|labou?r|family|remembrance|memorial|independence) day, civic holiday"""
)
"""With no time, such a title is a closing day."""
CONTEST = _opening("concours, contest, sondage, survey, campagne, campaign, periode, vacances d\\w*")
"""With no time, such a title is a period in which to take part."""
PRODUCT = _opening(
    r"""(?:pack |carte d')?(?:adhesions?|abonnements?), (?:\w+ )?memberships?, gift (?:cards?|vouchers?|certificates?)
    (?:cartes?|bons?|cheques?|certificats?).cadeaux?, season (?:pass|tickets?|subscriptions?)"""
)
"""A box office lists these among its shows."""
CLOSURE = _any(
    "(?:sera|seront|est|sont) fermee?s?, (?:will be|is|are) closed, sommes fermes, serons fermes, ^(?:fermee?|closed)$"
)
"""In a card's text."""
TEMPERATURE = re.compile(r"\d ?°")

# Sections and pages

_KINDS_OF_EVENT = "(?:events|shows|concerts|gigs|dates|exhibitions|evenements|spectacles|activites|expositions)"
EVENTS = _any(
    """events?, evenements?, spectacles?, shows?, concerts?, calendar, calendrier, agenda, programmation, programme
    what'?s.on, saison, season, activites?, activities, billetterie, tickets, upcoming, a venir, a l'affiche, gigs?
    performances?, representations?, tournee, tour, expositions?, exhibitions?, ateliers?, workshops?, festival
    seances?, screenings?, meetings?, productions?, manifestations?, rendez-vous, animations?, soirees, dates
    prochainement, coming (?:soon|up), now (?:playing|showing)"""
)
PAST_EVENTS = _whole(
    rf"""(?:(?:nos|les) )?(?:{_KINDS_OF_EVENT} )?(?:passee?s|precedente?s|anterieure?s)
    (?:past|previous) {_KINDS_OF_EVENT}"""
)
NEWS = _any(
    """news, nouvelles?, actualites?, blogs?, blogues?, communiques?, press, presse, articles?, posts?, billets recents
    histoire, history, historique, timeline, chronologie, a propos, about, emplois?, jobs, careers, publications?
    magazine, stories, forums?, threads?, topics?, podcasts?, balados?, episodes?, proces.verbaux, minutes"""
)
OPENING_HOURS = _any(
    r"""heures? d'ouverture, horaires? (?:d'ouverture|regulier|.*\bfetes|de la bi\w+|des bi\w+), ^hours, ^heures$
    (?:opening|office|holiday|library|gallery|museum|our) (?:hours|times), dates limites, deadlines, fermetures?
    fermee?s?, closed, closures, jours feries"""
)
"""In the heading of a section."""
RELATED = _any(
    """related, similar, (?:may|might|could) (?:also )?(?:like|enjoy), (?:other|more) (?:upcoming )?(?:events|shows)
    recommended, aimerez, aimer, interesser, autres (?:spectacles|evenements|activites), d.autres
    (?:voir|decouvrir) aussi, aussi a, similaires?, connexes?, suggestions?, egalement
    meme (?:serie|genre|categorie)"""
)
OTHER_EVENTS = _any(
    """^agenda, (?:upcoming|other|more|next|featured) (?:events|shows), (?:evenements|activites|spectacles) a venir
    (?:prochaine?s|autres) (?:evenements|activites|spectacles), calendrier des (?:evenements|activites), what's on
    dates a retenir, manifestations, ^(?:events|evenements|activites|activities|actualites|nouvelles|news)$"""
)
PERFORMANCES = _any("tournee, tour, representations?, performances, dates, seances, showtimes")
"""In the heading of one show's dates."""
LISTING = _any(
    """events, evenements, spectacles, shows, calendar, calendrier, agenda, programmation, activites, activities
    what's on, sorties, actualites, concerts, expositions, exhibitions, films
    que faire, quoi faire, things to do, ce week.end, cette semaine, this week(?:end)?"""
)
"""In the title of a page that is not about one event."""
OF_A_LISTING = _any("events, evenements, activites, activities, upcoming, prochaine?s, calendrier, calendar")
"""In a heading that is no event's, wherever it stands."""
HOME_LINK = re.compile(r"(?:https?://[^/]+)?\.?/?(?:(?:fr|en)/?)?(?:index\.\w+)?")
_CATEGORY = "categor(?:y|ies?)|cat|tags?|genres?|disciplines?|lieux?|venues?|salles?|authors?"
CATEGORY_LINK = re.compile(rf"/(?:\w+[_-])?(?:{_CATEGORY})/[^/?]+/?$|\?(?:{_CATEGORY})=[^&]*$")
ORGANIZATION = _opening(
    r"""(?:la |les |l )?(?:bibliotheques?|mediatheques?)(?: municipale)?(?: d\w? .*|(?: \w+){1,3})?$
    loisirs?(?: et \w+)?$
    (?:ville|municipalite|mairie|commune|comite|association) d\w*, town of, [\w ]{3,30} public library$
    bienvenue (?:a la|au|sur), welcome to"""
)
"""The name of a site, or of one of its parts."""

# Text that is no title

_SECTION_WORDS = r"""
    next past current upcoming forthcoming coming soon up featured latest more other full
    prochains? prochaines? venir passee?s?
    autres? events? evenements? spectacles? shows? concerts? calendars? calendrier agenda programmation programme
    program what s on whats saison season activites? activities affiche schedule horaires? dates? times? timings?
    heures? showtimes? performances? representations? seances? tour tournee details? informations? infos?
    pratiques? description about propos tickets? billets? billetterie tarifs? prix prices? cost cout admission when
    where quand ou lieu venue location adresse address salle contact share partager home accueil welcome bienvenue
    news nouvelles actualites? week semaine month mois toute today list liste view vue filters? filtres? search
    recherche results? multiple new nouveau nouveaute free gratuit gratuite entree libre entry online ligne public
    ages? tout matinee soiree evening duree duration categor(?:y|ie|ies) organi[sz]\w+ type archives?
    supplementaires? titre title hiver printemps ete automne winter spring summer fall autumn am pm doors portes start
    choose bookings? availability
    debut end fin to from ics ical google outlook export map carte menu manifestations? sorties?
"""
_SMALL_WORDS = r"""
    the our your all a an and of at in for this le la les l de des du d et au aux en nos notre tous toutes ce cette
    vos votre \d+
"""
_SMALL_WORD, _SECTION_WORD = (rf"(?:{'|'.join(text.split())})\b" for text in (_SMALL_WORDS, _SECTION_WORDS))
GENERIC = re.compile(rf"[\W_]*|(?:{_SMALL_WORD}|[\W_])*+{_SECTION_WORD}(?:{_SECTION_WORD}|{_SMALL_WORD}|[\W_])*+")
"""A label or the heading of a section, such as "Nos prochains spectacles"."""
LEAD_IN = re.compile(rf"(?:{_SECTION_WORD}|{_SMALL_WORD}|[\W_])*+")
"""Before a date, as in "Prochaine représentation le"."""
SEASONAL_SHOW = _whole(
    r"""(?:concert|spectacle|soiree) (?:de |du |d')(?:hiver|printemps|ete|automne)(?: \d+)?
    (?:winter|spring|summer|fall|autumn) (?:concert|show)(?: \d+)?"""
)
"""A title, though all of its words are generic."""
PART_OF_A_PAGE = _whole(
    r"""a (?:la une|noter|ne pas manquer), en ce moment, dates a retenir, (?:nos |prochains )+rendez-vous, now showing
    distribution, generique, equipe(?: artistique)?, credits, synopsis, resume, presentation, biographie, presse
    galerie, photos?, videos?, partenaires, acces, accessibilite, clientele, renseignements, nous joindre
    (?:venez|ou) nous voir, suivez-nous(?: sur)?, (?:notre )?nouvelle creation, dernieres places, coup de c(?:oe|œ)ur
    cast(?: (?:and|&) \w+)?, creative team, reviews, gallery, access(?:ibility)?, audience, plan your \w+, join us
    last (?:few )?tickets, (?:world|canadian|uk|us) premiere, previews?, press night, audio.?descri\w+
    (?:relaxed|captioned|signed|[ab]sl.interpreted)(?: performance)?, representation decontractee
    premiere, bord de (?:scene|plateau)
    various times, places (?:disponibles|limitees)
    format, speakers?, intervenante?s?, at a glance, en bref
    tb[acd], to be (?:announced|confirmed), a (?:confirmer|determiner)
    minutes, ordre du jour, proces.verbal, mark your calendars?, save the dates?, just announced, selling fast"""
)
SECTION = _opening(
    r"""(?:horaires?|dates|calendrier|agenda|programmation|tarifs|billets|billetterie|details) (?:de|des|du|d'|pour)
    (?:schedule|dates|calendar|tickets) (?:of|for), a propos d\w*, about (?:the|this|us), merci (?:a|aux), thanks to
    actualites d\w*"""
)
"""The start of a section's heading, such as "Horaire des ateliers"."""
GENRE = _whole(
    r"""theatre, theater, musique, music, danse, dance, humour, comedy, chanson, cirque, circus, cinema, films?, jazz
    famille, family, familiale?, jeunesse, jeune public, varietes?, classique, classical, opera, rock, pop, folk
    expositions?, exhibitions?, conferences?, ateliers?, workshops?, talks?, arts visuels, visual arts, adultes?
    (?:pour (?:les )?|for )(?:adultes?|adults|enfants|kids|children|ados|teens|tous), (?:de |des )?\d+ (?:a \d+ )?ans
    marionnettes?, contes?(?: musica(?:l|ux))?, musiques? (?:du monde|actuelles?|de chambre), arts de la rue, magie
    special events?, stand.up(?: comedy)?, spoken word, world music, musicals?, drama, opening night
    (?:serie|cycle) .*, (?:\w+ ){1,3}series, (?:en )?(?:v[fo]|vost\w*|[23]d)\b.{0,15}"""
)
ACTION = _opening(
    r"""(?:buy|get|book|find|purchase|order|reserve) (?:.* )?(?:tickets?|now|online|seats?), book$, buy$, rsvp
    (?:read|learn|see|view|show|load|find out) (?:more|all|event|details|full), more (?:info\w*|details), register
    (?:log|sign) ?(?:in|out)$, create (?:an )?account, my account, (?:se |de)?connecter, connexion$, mon compte, faq$
    sign up, subscribe, add to, click, visit(?:e[rz])? (?:the |le |notre )?(?:web)?site, (?:page|site) (?:web|de l'\w+)$
    no \w+ found, get directions
    back to (?:all|events|list|top|cal\w+|home), previous, continue reading
    achete[rz], achat, reserve[rz], reservations?, en savoir, (?:en )?lire (?:la suite|plus), plus d[e'], voir
    decouvrir$, s'inscrire, inscri(?:ption|vez)\w*, ajouter, cliquez, consulte[rz], retour(?: a la liste| aux|$)
    precedent, suivant, partage[rz], share (?:this|on), facebook, twitter, instagram, telecharge[rz], download
    je (?:reserve|m'inscris|decouvre|participe), ca m'interesse, liste d'attente, (?:join the )?wait(?:ing)? ?list
    explore$, discover$, (?:details|tickets|info) (?:for|about)
    assistez, view info, event info, select, choisi(?:r|ssez), skip to, aller au"""
)
CREDIT = re.compile(
    r"^(?:(?:music )?by|par|avec|d'apres|une? (?:film|piece|comedie|spectacle) de|sous la direction|organise\w* par"
    r"|with|w/|feat\w*|starring|(?:directed|written|presented|hosted) by|presentee? par|mise en scene"
    r"|une? (?:production|presentation|texte)|en collaboration|dans le cadre|photo|credit)\b|\bpresent(?:s|e|ent)?\W*$"
)
WITH = re.compile(r"\b(?:with|avec|by|par|w/|feat\.?) $")
TAKES_PLACE = _any("(?:aura|auront) lieu, se (?:tiendra|deroulera), will (?:be held|take place), takes place")
COMPANY_OR_DISCIPLINE = _opening(
    r"""cie, compagnie, collectif
    (?:musiques?|danse|chanson|cirque|humour|magie|jazz|rock|pop|rap|electro)(?! d)(?:[ /-]+[\w']+){1,2}$"""
)
FIELD_LABEL = _any(
    r"""lieu, venue, location, where, ou, genre, cast, casting, distribution, director, realisation, duree, duration
    ages?, public, clientele, prix, tarifs?, cout, cost, price, contact, infos?, informations?, categor\w+, note""",
    "^",
    " ?:",
)
SCHEDULE_NOTE = _opening(
    r"""(?:tous |les |every |each |selected )+(?:lun|mar|mer|jeu|ven|sam|dim|mon|tue|wed|thu|fri|sat|sun)\w+
    (?:mon|tues|wednes|thurs|fri|satur|sun)days, weekly, daily, rdv, rendez-vous a, depart, doors?, portes?, ouverture
    \d+ (?:min\w*|ans), all ages, jusqu'\w+, until, e[sd]t$, p[sd]t$"""
)
CONTACT = re.compile(r"\b\d{3}[ .-]\d{4}\b|\w@\w|https?://|www\.|©")

# Other values

BETWEEN_FIELDS = re.compile(r"\s*[|•·]\s*|\s[-–—/]\s|:(?!\d)\s*|\s(?=(?:at|@|au|à la|à)\s[A-ZÉ\d])")
"""In text as it is written."""
TICKETS = _any(
    r"""tickets?, billets?, billetterie, book(?: now| online|ing)?$, & book, buy, achete[rz], achat, reserve[rz]?
    reservations?, rsvp, register, s'inscrire, inscri(?:ption|vez)"""
)
CALENDAR_LINK = re.compile(r"action=TEMPLATE|\.ics\b|^webcal:|[?&](?:format=ical|ical=1)")
MORE = _any("more, details?, infos?, information, view, savoir, suite, plus, voir, decouvrir, fiche")
IMAGE_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp)$", re.IGNORECASE)
DOCUMENT_FILE = re.compile(r"\.(?:pdf|docx?|pptx?|xlsx?|zip)\b", re.IGNORECASE)
DECORATION = re.compile(r"logo|icon|spacer|blank|placeholder|avatar|emoji|\.svg\b", re.IGNORECASE)
FREE = _whole(
    "free(?: (?:admission|entry|event))?, gratuite?, entree (?:libre|gratuite), (?:admission|activite) gratuite"
)
CURRENCY = re.compile("[$£€]")
PRICE = re.compile(r"[$£€] ?\d{1,4}(?:[.,]\d\d)?(?![\d,]| ?mil)|(?<![\d,.])(?<!\d )\d{1,4}(?:[.,]\d\d)? ?[$€]")
VENUE_LABEL = _any(
    "lieu, endroit, ou, salle, emplacement, venue, location, where, place, ville, city", "^", r" ?(?::|$)"
)
TITLE_LABEL = _whole(
    """titre, title, spectacle, show, event, evenement, activite, concert, artiste?s?, film, programme, sujet, topic
    piece, manifestation, groupe"""
)
TITLE_LABEL_BEFORE = _any("titre, title, event, evenement, activite, film", "^", " ?: ")
_VENUE_KIND = (
    "salle|theatre|theater|centre|center|hall|auditorium|eglise|church|cathedrale?|chapelle|bibliotheque|library"
    "|musee|museum|galerie|gallery|parc|studio|maison de la culture|cabaret|arena|amphitheatre|pavillon|espace|agora"
    "|temple|basilique|abbaye|mediatheque|succursale|gymnase|stade|cinema|chapiteau|scene(?! ouverte| d)"
)
_LAST_VENUE_KIND = f"{_VENUE_KIND}|park|room|playhouse|stage|branch|pub|tavern"
_REGION = r"[,(] ?(?:qc|quebec|on|ontario|bc|ab|mb|sk|ns|nb|nl|pei?|yt|nt|nu|canada|france|usa?|uk|\d\d(?=\)))\)?$"
VENUE_CUE = re.compile(rf"\b(?:{_LAST_VENUE_KIND}|at)\b|@|{_REGION}")
"""On every line of which a part is a VENUE, and quicker to find."""
TOWN = re.compile(rf"[\w .'-]{{3,30}}{_REGION}")
VENUE = re.compile(
    rf"^(?:(?:at|au|(?:a |dans )?(?:la|le|l')) ?)?(?:{_VENUE_KIND})\b(?! ?:)|^(?:at|@|📍|sur la place) "
    rf"|.\b(?:{_LAST_VENUE_KIND})(?:$|,[^,]*$| -| \()|{_REGION}"
)
IN_A_VENUE = rf"(?:au |(?:à|dans) (?:la |le |l[’']))(?:{_VENUE_KIND}|église|théâtre|m[ée]diathèque|bibliothèque|musée)"
"""In text as it is written."""
HELD_AT = re.compile(rf"\w \w+ (?:at|au|a la|a l') ?\w|^(?!cabaret){OCCASION.pattern}")
"""In a title that also names its venue."""
AT_A_VENUE = re.compile(r"^(?:at|@|au|a la|salle) ")
NOT_A_VENUE = _any(
    r"presents?, presente\w*, production, by, par, avec, with, tickets?, billets?, voir, see, view, et, and"
)
ADDRESS = re.compile(
    r"\b\d{1,5}[a-z]?,? (?:\d+r?e )?(?:rue|boul\w*|bd|ave?|avenue|chemin|ch|route|rang|place|cote|montee|promenade"
    r"|allee|quai)\b"
    r"|\b\d{1,5} (?:[\w.'-]+ ){1,3}(?:street|st|avenue|ave|road|rd|boulevard|blvd|drive|dr|way|lane|crescent)\b"
)
POSTAL_CODE = re.compile(r"\b[a-z]\d[a-z] ?\d[a-z]\d\b|(?<=[a-z,] )\d{5}\b|^\d{5} [a-z]")
