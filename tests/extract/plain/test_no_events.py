import pytest

from tests.support.plain import events_of, summary

HEADLINES = ["Une nouvelle directrice", "Le toit est refait", "Merci à nos bénévoles", "Un don de la caisse"]


def posts(card):
    return "".join(card.format(title=title, n=28 - 7 * n, m=9 - n) for n, title in enumerate(HEADLINES))


PAGES = {
    "labelled posts": posts(
        '<article><h2><a href="/p/{n}">{title}</a></h2><p>Publié le {n} septembre 2030</p></article>'
    ),
    "bare posts": posts('<article><p>{n} septembre 2030</p><h2><a href="/p/{n}">{title}</a></h2></article>'),
    "posts with no year": posts('<article><div><b>{n}</b> mars</div><h2><a href="/p/{n}">{title}</a></h2></article>'),
    "posts with a time": posts("<article><h2>{title}</h2><p>2030-0{m}-{n:02} 14:{n:02}</p></article>"),
    "posts that name a venue": "<h2>Actualités</h2>"
    + posts("<article><h3>{title}</h3><p>{n} septembre 2030, 10 h</p><p>Salle du Quai</p></article>"),
    "posts in a season's page": "<h1>Saison 2030</h1>"
    + posts("<article><h3>{title}</h3><p>{n} août 2030</p></article>"),
    "an article": "<h1>Le toit est refait</h1><p>Lundi 30 septembre 2030, 9 h 00</p>"
    "<p>Les travaux, commencés le 3 juin, "
    "ont coûté 45 000 $. La salle rouvrira le 15 octobre.</p>",
    "a press release": "<h1>Une nouvelle directrice</h1><p>"
    "<b>Rimouski, le 24 septembre 2030</b> – Le conseil est heureux "
    "d’annoncer une nomination. Elle entrera en fonction le lundi 4 novembre 2030.</p>",
    "a history": "<h1>Notre parcours</h1><h3>Ouverture de la salle</h3><p>Samedi 3 mai 1986, 20 h</p>"
    "<h3>L’incendie</h3>"
    "<p>12 mars 1999</p><h3>La reconstruction</h3><p>Du 1er juin au 3 octobre 2001</p>",
    "opening hours": "<h1>Nous visiter</h1><h3>Haute saison</h3><p>Du 24 juin au 14 octobre</p>"
    "<p>Tous les jours, de 10 h à 17 h</p>"
    "<h3>Basse saison</h3><p>Du 15 octobre au 23 juin</p><p>Du mardi au samedi, de 12 h à 17 h</p>",
    "holiday hours": "<h2>Heures d’ouverture</h2><table><tr><td>Action de grâce<td>Lundi 14 octobre<td>12 h à 16 h"
    "<tr><td>Veille de Noël<td>Mardi 24 décembre<td>9 h à 12 h<tr>"
    "<td>Jour de l’An<td>Mercredi 1er janvier<td>Fermé</table>",
    "today's hours": "<h1>Le musée</h1><div><span>Aujourd’hui</span> <span>10 h à 17 h</span></div>"
    "<p>Adultes : 12 $</p>",
    "a closure": "<h3>Action de grâce</h3><p>Lundi 14 octobre 2030</p><p>La billetterie sera fermée.</p>",
    "deadlines": "<h1>Bourses</h1><div><h3>Bourse de création</h3><p>Date limite : 15 novembre 2030, 17 h</p></div>"
    "<div><h3>Résidence d’été</h3><dl><dt>Date limite</dt><dd>1er décembre 2030</dd></dl></div>",
    "a job": "<h1>Technicien de scène</h1><p>Entrée en fonction : lundi 4 novembre 2030</p>"
    "<p>Salaire : 28 $ l’heure</p>",
    "comments": '<h1>Bienvenue</h1><div class="comment"><b>Anne</b><p>samedi 28 septembre 2030, 20 h 15</p></div>',
    "hidden text": '<div hidden><h3>Brume</h3><p>12 octobre 2030, 20 h</p></div><div style="display: none">'
    "<h3>Ressac</h3>"
    "<p>13 octobre 2030, 20 h</p></div><template><h3>Varech</h3><p>14 octobre 2030, 20 h</p></template>",
    "documents": '<h1>Conseil</h1><ul><li><a href="/1.pdf">Séance du 3 septembre 2030</a><li>'
    '<a href="/2.pdf">Séance du 6 août 2030</a>'
    '<li><a href="/3.pdf">Séance du 2 juillet 2030</a></ul>',
    "albums": "<h1>Disques</h1><div><h3>Marées</h3><p>Sortie le 15 novembre 2030</p><p>20 $</p>"
    "<a href='/a'>Acheter</a></div>",
    "the current time": "<div>Mardi 1 octobre 2030, 14:35</div><h1>Ville de Matane</h1>",
    "a forecast": "".join(
        f"<div><b>{sky}</b><p>{day} oct.</p><p>12 °C</p></div>"
        for day, sky in [("mer. 2", "Nuageux"), ("jeu. 3", "Soleil")]
    ),
    "payments": "<table><tr><td>Premier versement<td>1er novembre 2030<tr>"
    "<td>Dernier versement<td>1er mai 2031</table>",
    "an offer": "<h1>Abonnement</h1><p>Offre valide du 1er au 31 octobre 2030</p><p>99 $</p><a href='/b'>Acheter</a>",
    "a report": "<h1>Une belle soirée</h1><p>Le samedi 2 juin dernier, à 20 h, la troupe a donné son concert.</p>",
    "seasons of opening": "<h1>Plan your visit</h1><p>May 15 – October 14</p><p>10 am – 5 pm</p><p>Adults $12</p>",
    "a contest": "<h1>Concours de nouvelles</h1><p>Du 1er octobre au 15 novembre 2030</p><p>Prix : 500 $</p>",
    "a review": "<h1>Un concert marquant</h1><p>Le 28 septembre 2030 à 06h00</p><p>Théâtre du Phare</p><p>25 $</p>",
    "files to download": '<h1>Agenda</h1><ul><li><a href="/1.pdf">Dossier du conseil 9 octobre 2030</a> (2 Mo)<li>'
    '<a href="/2.pptx">Diapositives 9 octobre 2030</a> (4 Mo)</ul>',
    "days of closing": "<h2>La Boulange</h2><table><tr><td>Mardi 24 décembre<td>ouvert de 8 h à 16 h"
    "<tr><td>Mercredi 25 décembre<td>fermé<tr><td>Jeudi 26 décembre<td>fermé</table>",
    "a forum": "".join(
        f'<div><h2><a href="/t/{n}">{title}</a></h2><p>Aujourd’hui {time}</p></div>'
        for n, (title, time) in enumerate(zip(HEADLINES, ["12h25", "11h47", "9h03", "8h58"], strict=True))
    ),
    "a time to the second": "<h2>Concert de Brume</h2><p>Mercredi 2 octobre 2030 20:15:42</p>",
    "sizes and ratings": "<h1>Espadrilles</h1><p>40 $</p><a href='/a'>Acheter</a><ul><li>9.5<li>10.5<li>11.5</ul>",
    "fractions": "<h2>Violons d’étude 1/2, 3/4, 7/8</h2><p>300 $</p><a href='/a'>Acheter</a>",
    "a version": "<h2>Concerts</h2><p><b>Propulsé par Agora 1.1.31</b></p>",
    "a date far below an article": "<h1>Le toit est refait</h1>" + "<p>Merci.</p>" * 30 + "<p>Théâtre du Phare</p>"
    "<p>1 octobre 2030, 17 h 30</p>",
    "a report of a meeting": "<h1>Le conseil revoit son plan</h1><p>Le 28 avril, la ville a reçu le rapport qui est à "
    "l’étude.</p><p>La séance se tiendra le lundi 30 septembre à 9 h dans la salle où vous êtes tous attendus.</p>",
    "no date": "<h1>Bienvenue</h1><p>Depuis 1986, 450 places.</p>",
}


@pytest.mark.parametrize("kind", PAGES)
def test_what_is_no_event_yields_nothing(kind):
    assert summary(events_of(PAGES[kind])) == []


def test_news_beside_events_is_left_out():
    body = (
        f"<div><h2>À venir</h2><div><h3>Brume</h3><p>12 octobre, 20 h</p></div></div><div>{PAGES['bare posts']}</div>"
    )
    assert summary(events_of(body, "/")) == ["Brume 2030-10-12T20:00"]


def test_an_article_does_not_take_the_date_of_an_event_beside_it():
    body = "<h1>Le toit est refait</h1><p>Merci.</p><aside><h3>Agenda</h3><p>12 octobre, 20 h</p><b>Brume</b></aside>"
    assert [event.name.text for event in events_of(body, title="Le toit est refait")] == ["Brume"]


def test_a_closed_tab_is_not_hidden_text():
    body = '<div role="tabpanel" hidden><h3>Brume</h3><p>12 octobre 2030, 20 h</p></div>'
    assert summary(events_of(body)) == ["Brume 2030-10-12T20:00"]
