# A sentence may have {slots}. One written `singular|plural` agrees with a count, which replaces its `#`.
# In French, the spaces before a colon and inside « » become no-break ones.

desk: {en: Steward’s desk, fr: Le pupitre}
skip: {en: Skip to the content, fr: Aller au contenu}
sections: {en: Sections, fr: Sections}
section inbox: {en: Inbox, fr: À traiter}
section events: {en: Events, fr: Événements}
section places: {en: Places, fr: Lieux}
section artists: {en: Artists, fr: Artistes}
section sources: {en: Sources, fr: Sources}
section decisions: {en: Decisions, fr: Décisions}
section add: {en: Add a site, fr: Ajouter un site}
other language: {en: Français, fr: English}
dagster: {en: Runs in Dagster, fr: Exécutions dans Dagster}

day at time: {en: "{day} at {time}", fr: "{day} à {time}"}
on day: {en: "on {day}", fr: "le {day}"}
just now: {en: just now, fr: à l’instant}
search: {en: Search, fr: Rechercher}
clear search: {en: Clear the search, fr: Effacer la recherche}
cancel: {en: Cancel, fr: Annuler}
pages of list: {en: Pages of the list, fr: Pages de la liste}
previous page: {en: Previous, fr: Précédente}
next page: {en: Next, fr: Suivante}
page of: {en: "Page {number} of {last}", fr: "Page {number} de {last}"}
n sources: {en: "# source|# sources", fr: "# source|# sources"}
partly unreadable:
  en: Part of the data could not be read, so this page may be incomplete. Tell whoever runs the desk.
  fr: Une partie des données n’a pas pu être lue. Cette page est peut-être incomplète. Avisez la personne qui administre le pupitre.

welcome: {en: Welcome, fr: Bienvenue}
sign in: {en: Sign in, fr: Se connecter}
sign out: {en: Sign out, fr: Se déconnecter}
sign in advice: {en: "Sign in, so that your decisions carry your name.", fr: Connectez-vous pour que vos décisions portent votre nom.}
sign in refused: {en: That name and that password do not go together., fr: Ce nom et ce mot de passe ne correspondent pas.}
signed in as: {en: "Signed in as {name}.", fr: "Session de {name}."}
your name: {en: Your name, fr: Votre nom}
password: {en: Password, fr: Mot de passe}
password hint:
  en: If you have lost it, whoever runs the desk can give you a new one.
  fr: Si vous l’avez perdu, la personne qui administre le pupitre peut vous en donner un autre.
notice signed-out: {en: You are signed out., fr: Votre session est fermée.}

in english: {en: "The message, in English:", fr: "Voici le message, en anglais :"}
try again advice:
  en: Try again. If it still fails, tell whoever runs the desk.
  fr: Réessayez. Si l’échec se répète, avisez la personne qui administre le pupitre.
technical details: {en: Technical details, fr: Détails techniques (en anglais)}
go home: {en: Go to the inbox, fr: Retourner à l’accueil}
go back: {en: Go back, fr: Revenir à la page précédente}
problem missing: {en: There is no such page, fr: Cette page n’existe pas}
problem missing advice: {en: "The link may be old, or cut short.", fr: Le lien est peut-être périmé ou incomplet.}
problem unreadable: {en: That request could not be read, fr: Cette demande est illisible}
problem unreadable advice:
  en: Nothing was changed. Check what you typed, and try again.
  fr: Rien n’a été modifié. Vérifiez ce que vous avez saisi, puis réessayez.
problem refused: {en: That could not be done, fr: Cette action est impossible}
problem refused advice:
  en: Nothing was changed. If you cannot put this right yourself, pass the message to whoever runs the desk.
  fr: Rien n’a été modifié. Si vous ne pouvez pas y remédier, transmettez le message à la personne qui administre le pupitre.
problem unavailable: {en: The desk cannot do this just now, fr: Le pupitre ne peut pas répondre pour le moment}
problem unavailable advice:
  en: Try again in a moment. If it goes on, pass this message to whoever runs the desk.
  fr: Réessayez dans un instant. Si le problème persiste, transmettez ce message à la personne qui administre le pupitre.
problem unexpected: {en: Something went wrong on our side, fr: Un problème est survenu de notre côté}
problem unexpected advice:
  en: Try again. If it goes on, tell whoever runs the desk, whose log has the details.
  fr: Réessayez. Si le problème persiste, avisez la personne qui administre le pupitre. Les détails sont dans son journal.
problem starting: {en: The desk is getting ready, fr: Le pupitre se prépare}
problem starting advice:
  en: With many sources, this takes a minute or two after an upgrade. Your page will open by itself.
  fr: Avec de nombreuses sources, il faut une minute ou deux après une mise à niveau. Votre page s’ouvrira d’elle-même.
problem host: {en: The desk does not answer at this address, fr: Le pupitre ne répond pas à cette adresse}
problem host advice:
  en: Use the address that it gave when it started. To reach it by a name or through a proxy, start it with --public-url.
  fr: Utilisez l’adresse donnée au démarrage. Pour y accéder par un nom ou par un serveur mandataire, démarrez-le avec --public-url.
problem cross-site: {en: That form came from another site, fr: Ce formulaire vient d’un autre site}
problem cross-site advice:
  en: Nothing was changed. The desk only takes forms from its own pages.
  fr: Rien n’a été modifié. Le pupitre n’accepte que les formulaires de ses propres pages.
problem too-large: {en: That is too large, fr: Cet envoi est trop volumineux}
problem too-large advice:
  en: Nothing was changed. A list may have up to 5 MB, and a form 2 MB.
  fr: Rien n’a été modifié. La limite est de 5 Mo pour une liste et de 2 Mo pour un formulaire.
