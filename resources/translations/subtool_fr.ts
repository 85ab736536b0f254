<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="fr" sourcelanguage="en">
<context>
<name>Subtool</name>
<message numerus="yes"><source>%n caption(s)</source><translation><numerusform>%n sous-titre</numerusform><numerusform>%n sous-titres</numerusform></translation></message>
<message numerus="yes"><source>%n change(s)</source><translation><numerusform>%n modification</numerusform><numerusform>%n modifications</numerusform></translation></message>
<message numerus="yes"><source>%n cue(s)</source><translation><numerusform>%n sous-titre</numerusform><numerusform>%n sous-titres</numerusform></translation></message>
<message numerus="yes"><source>%n left as is</source><translation><numerusform>%n laissé tel quel</numerusform><numerusform>%n laissés tels quels</numerusform></translation></message>
<message numerus="yes"><source>%n other problem(s)</source><translation><numerusform>%n autre problème</numerusform><numerusform>%n autres problèmes</numerusform></translation></message>
<message numerus="yes"><source>%n problem(s)</source><translation><numerusform>%n problème</numerusform><numerusform>%n problèmes</numerusform></translation></message>
<message numerus="yes"><source>%n repair(s) made.</source><translation><numerusform>%n correction appliquée.</numerusform><numerusform>%n corrections appliquées.</numerusform></translation></message>
<message numerus="yes"><source>%n too fast</source><translation><numerusform>%n trop rapide</numerusform><numerusform>%n trop rapides</numerusform></translation></message>
<message numerus="yes"><source>%n too long</source><translation><numerusform>%n trop long</numerusform><numerusform>%n trop longs</numerusform></translation></message>
<message numerus="yes"><source>%n violation(s) left.</source><translation><numerusform>Il reste %n problème.</numerusform><numerusform>Il reste %n problèmes.</numerusform></translation></message>
<message numerus="yes"><source>%n word(s)</source><translation><numerusform>%n mot</numerusform><numerusform>%n mots</numerusform></translation></message>
<message><source>&amp;Captions</source><translation>S&amp;ous-titres</translation></message>
<message><source>&amp;Edit</source><translation>É&amp;dition</translation></message>
<message><source>&amp;File</source><translation>&amp;Fichier</translation></message>
<message><source>&amp;Go</source><translation>&amp;Navigation</translation></message>
<message><source>&amp;Help</source><translation>Aid&amp;e</translation></message>
<message><source>&amp;Play</source><translation>&amp;Lecture</translation></message>
<message><source>&amp;Timing</source><translation>&amp;Calage</translation></message>
<message><source>&amp;View</source><translation>Aff&amp;ichage</translation></message>
<message><source>(locked)</source><translation>(verrouillé)</translation></message>
<message><source>A cue’s out point must come after its in point.</source><translation>La sortie d’un sous-titre doit suivre son entrée.</translation></message>
<message><source>A doubtful word or time.</source><translation>Mot ou temps douteux.</translation></message>
<message><source>A line is too long. A solid head on the timeline.</source><translation>Une ligne est trop longue. Bandeau plein dans la chronologie.</translation></message>
<message><source>A project’s name must end in {suffix}. Export writes subtitles.</source><translation>Le nom d’un projet doit se terminer par {suffix}. Pour des sous-titres, utilisez Exporter.</translation></message>
<message><source>A report’s name must end in {suffix}.</source><translation>Le nom d’un rapport doit se terminer par {suffix}.</translation></message>
<message><source>A shot change.</source><translation>Changement de plan.</translation></message>
<message><source>A subtitle editor that chooses wording, breaks and timing together.</source><translation>Un éditeur de sous-titres qui choisit à la fois le texte, le découpage et le calage.</translation></message>
<message><source>About Subtool</source><translation>À propos de Subtool</translation></message>
<message><source>Accept the offer</source><translation>Accepter la proposition</translation></message>
<message><source>Add a file…</source><translation>Ajouter un fichier…</translation></message>
<message><source>Add Files</source><translation>Ajouter des fichiers</translation></message>
<message><source>Add Files…</source><translation>Ajouter des fichiers…</translation></message>
<message><source>Add to the Word List</source><translation>Ajouter au lexique</translation></message>
<message><source>Adding the subtitle track</source><translation>Ajout de la piste de sous-titres</translation></message>
<message><source>Adult programmes, for deaf and hard-of-hearing viewers.</source><translation>Programmes destinés aux adultes, pour les sourds et malentendants.</translation></message>
<message><source>Adult programmes. Line length, reading speed and dashes go by language.</source><translation>Programmes destinés aux adultes. Longueur de ligne, vitesse et tirets dépendent de la langue.</translation></message>
<message><source>Aligning</source><translation>Alignement</translation></message>
<message><source>All cues</source><translation>Tous les sous-titres</translation></message>
<message><source>All files</source><translation>Tous les fichiers</translation></message>
<message><source>All problems</source><translation>Tous les problèmes</translation></message>
<message><source>Allow cuts</source><translation>Autoriser les coupes</translation></message>
<message><source>An empty field is taken from the programme.</source><translation>Un champ vide reprend la valeur du programme.</translation></message>
<message><source>An export, a training or the queue is still running. Stop it?</source><translation>Un export, un entraînement ou la file d’attente est en cours. L’arrêter ?</translation></message>
<message><source>Another problem, such as a duration, a gap or an overlap.</source><translation>Autre problème : durée, intervalle ou chevauchement, par exemple.</translation></message>
<message><source>Another program has changed {name} since it was opened here.</source><translation>Un autre programme a modifié {name} depuis son ouverture ici.</translation></message>
<message><source>Appearance</source><translation>Apparence</translation></message>
<message><source>Apply</source><translation>Appliquer</translation></message>
<message><source>Apply All</source><translation>Tout appliquer</translation></message>
<message><source>Arabic</source><translation>Arabe</translation></message>
<message><source>Archive</source><translation>Archives</translation></message>
<message><source>Arcom charter (France)</source><translation>Charte Arcom (France)</translation></message>
<message><source>Arcom charter, live</source><translation>Charte Arcom, direct</translation></message>
<message><source>ARD/ZDF, children</source><translation>ARD/ZDF, enfants</translation></message>
<message><source>Audio only</source><translation>Audio seul</translation></message>
<message><source>Audio Track</source><translation>Piste audio</translation></message>
<message><source>Audio Track…</source><translation>Piste audio…</translation></message>
<message><source>Automatic</source><translation>Automatique</translation></message>
<message><source>Autosave</source><translation>Sauvegarde automatique</translation></message>
<message><source>Autosave is not working, so save often.</source><translation>La sauvegarde automatique ne fonctionne pas : enregistrez souvent.</translation></message>
<message><source>Back One Second</source><translation>Reculer d’une seconde</translation></message>
<message><source>Back-translating</source><translation>Rétrotraduction</translation></message>
<message><source>Bookmark</source><translation>Signet</translation></message>
<message><source>Bottom</source><translation>En bas</translation></message>
<message><source>Burning in</source><translation>Incrustation</translation></message>
<message><source>By language</source><translation>Selon la langue</translation></message>
<message><source>Cancel</source><translation>Interrompre</translation></message>
<message><source>Cartoon</source><translation>Dessin animé</translation></message>
<message><source>Centre</source><translation>Au centre</translation></message>
<message><source>Characters a line</source><translation>Caractères par ligne</translation></message>
<message><source>Characters a second</source><translation>Caractères par seconde</translation></message>
<message><source>Characters on the longest line</source><translation>Caractères de la ligne la plus longue</translation></message>
<message><source>Checking spelling</source><translation>Vérification de l’orthographe</translation></message>
<message><source>Children's programmes, for deaf and hard-of-hearing viewers.</source><translation>Programmes pour enfants, pour les sourds et malentendants.</translation></message>
<message><source>Children's programmes: the same limits with a slower reading speed.</source><translation>Programmes pour enfants : les mêmes limites, avec une lecture plus lente.</translation></message>
<message><source>Chinese</source><translation>Chinois</translation></message>
<message><source>Choose a command, press Enter, then press its new key.</source><translation>Choisissez une commande, appuyez sur Entrée, puis sur son nouveau raccourci.</translation></message>
<message><source>Choose a folder to save the generator in.</source><translation>Choisissez le dossier où enregistrer le générateur.</translation></message>
<message><source>Choose the folder that holds the programmes.</source><translation>Choisissez le dossier qui contient les programmes.</translation></message>
<message><source>Choose the genre and the guide above, press Generate, then check and export.</source><translation>Choisissez le genre et la charte ci-dessus, cliquez sur Générer, puis vérifiez et exportez.</translation></message>
<message><source>Choose the programme’s language first.</source><translation>Choisissez d’abord la langue du programme.</translation></message>
<message><source>Choose…</source><translation>Choisir…</translation></message>
<message><source>Choosing captions</source><translation>Choix des sous-titres</translation></message>
<message><source>Clean</source><translation>Épuré</translation></message>
<message><source>Clean, and cut only where reading time runs out.</source><translation>Épuré, et coupé seulement là où le temps de lecture manque.</translation></message>
<message><source>Clear of a shot change by</source><translation>Écart à un changement de plan</translation></message>
<message><source>Close</source><translation>Fermer</translation></message>
<message><source>Close Gaps</source><translation>Combler les intervalles</translation></message>
<message><source>Closer to the speech, and may lag more.</source><translation>Plus près de la parole, avec plus de retard permis.</translation></message>
<message><source>Colour</source><translation>Couleur</translation></message>
<message><source>Command Palette</source><translation>Palette de commandes</translation></message>
<message><source>Command Palette…</source><translation>Palette de commandes…</translation></message>
<message><source>Commands</source><translation>Commandes</translation></message>
<message><source>Condense</source><translation>Condensé</translation></message>
<message><source>Convert Frame Rate</source><translation>Convertir la cadence</translation></message>
<message><source>Convert Frame Rate…</source><translation>Convertir la cadence…</translation></message>
<message><source>Convert to</source><translation>Convertir en</translation></message>
<message><source>Correct its text.</source><translation>Corrigez son texte.</translation></message>
<message><source>Country code</source><translation>Code du pays</translation></message>
<message><source>CPL</source><translation>CPL</translation></message>
<message><source>CPS</source><translation>CPS</translation></message>
<message><source>Cue at Playhead</source><translation>Sous-titre à la tête de lecture</translation></message>
<message><source>Cue Earlier</source><translation>Sous-titre plus tôt</translation></message>
<message><source>Cue Later</source><translation>Sous-titre plus tard</translation></message>
<message><source>Cue {number}</source><translation>N° {number}</translation></message>
<message><source>Cue {number} should start at</source><translation>Le n° {number} doit commencer à</translation></message>
<message><source>Cues</source><translation>Sous-titres</translation></message>
<message><source>Cues {first} and {second}</source><translation>Sous-titres {first} et {second}</translation></message>
<message><source>Cyan</source><translation>Cyan</translation></message>
<message><source>Dark</source><translation>Sombre</translation></message>
<message><source>DCMP, adult films</source><translation>DCMP, films pour adultes</translation></message>
<message><source>DCMP, lower level</source><translation>DCMP, niveau élémentaire</translation></message>
<message><source>Default</source><translation>Par défaut</translation></message>
<message><source>Delete</source><translation>Supprimer</translation></message>
<message><source>Detect</source><translation>Détecter</translation></message>
<message><source>Device</source><translation>Processeur</translation></message>
<message><source>Dialogue dash</source><translation>Tiret de dialogue</translation></message>
<message><source>Dialogue Dashes</source><translation>Tirets de dialogue</translation></message>
<message><source>Discard</source><translation>Abandonner</translation></message>
<message><source>Dismiss</source><translation>Fermer</translation></message>
<message><source>Documentary</source><translation>Documentaire</translation></message>
<message><source>Free software under the GNU General Public License, version 3 or later. You may share and change it. It comes with no warranty. The icons are Lucide’s, under the ISC licence.</source><translation>Logiciel libre sous licence publique générale GNU, version 3 ou ultérieure. Vous pouvez le partager et le modifier. Il est fourni sans garantie. Les icônes sont celles de Lucide, sous licence ISC.</translation></message>
<message><source>from cue {number}</source><translation>à partir du sous-titre {number}</translation></message>
<message><source>Learning to back-translate</source><translation>Apprentissage de la rétrotraduction</translation></message>
<message><source>Loss curve</source><translation>Courbe de perte</translation></message>
<message><source>Nothing: a small Transformer</source><translation>Rien : un petit Transformer</translation></message>
<message><source>Nothing: the paper’s Transformer, for hundreds of hours</source><translation>Rien : le Transformer de l’article, pour des centaines d’heures</translation></message>
<message><source>Pretrained T5</source><translation>T5 préentraîné</translation></message>
<message><source>Reading the archive</source><translation>Lecture des archives</translation></message>
<message><source>Recent files</source><translation>Fichiers récents</translation></message>
<message><source>Reword</source><translation>Reformuler</translation></message>
<message><source>Rewording</source><translation>Reformulation</translation></message>
<message><source>Rewrite</source><translation>Reformulé</translation></message>
<message><source>Said, but cut.</source><translation>Dit, mais coupé.</translation></message>
<message><source>Save in</source><translation>Enregistrer dans</translation></message>
<message><source>Seconds on screen</source><translation>Secondes à l’écran</translation></message>
<message><source>Speech that the transcript lacks.</source><translation>Parole absente de la transcription.</translation></message>
<message><source>Start from</source><translation>Partir de</translation></message>
<message><source>Testing</source><translation>Évaluation</translation></message>
<message><source>The archive has a folder for each genre, such as news. In it, each programme’s subtitles share a name with its transcript or its media. A stopped training goes on where it was.</source><translation>Les archives ont un dossier par genre, par exemple news. Les sous-titres de chaque programme y portent le même nom que sa transcription ou son média. Un entraînement arrêté reprend où il en était.</translation></message>
<message><source>The shipped generator</source><translation>Le générateur fourni</translation></message>
<message><source>Too fast to read. Hatched on the timeline.</source><translation>Trop rapide à lire. Hachuré dans la chronologie.</translation></message>
<message><source>Train</source><translation>Entraîner</translation></message>
<message><source>Train on an Archive</source><translation>Entraîner sur des archives</translation></message>
<message><source>Train on an Archive…</source><translation>Entraîner sur des archives…</translation></message>
<message><source>Training</source><translation>Entraînement</translation></message>
<message><source>Training loss {loss}</source><translation>Perte d’entraînement {loss}</translation></message>
<message><source>Use This Generator</source><translation>Utiliser ce générateur</translation></message>
<message><source>Validation loss {loss}</source><translation>Perte de validation {loss}</translation></message>
<message><source>does not end after it starts</source><translation>ne finit pas après son début</translation></message>
<message><source>Don’t Save</source><translation>Ne pas enregistrer</translation></message>
<message><source>Double height</source><translation>Double hauteur</translation></message>
<message><source>Drawing the waveform</source><translation>Tracé de la forme d’onde</translation></message>
<message><source>Drop a video and its transcript here</source><translation>Déposez ici une vidéo et sa transcription</translation></message>
<message><source>Drop recordings, transcripts or a folder here. Files of the same name make one programme.</source><translation>Déposez ici des enregistrements, des transcriptions ou un dossier. Les fichiers de même nom forment un programme.</translation></message>
<message><source>Drop-Frame Timecode</source><translation>Timecode drop-frame</translation></message>
<message><source>Dur</source><translation>Durée</translation></message>
<message><source>Dutch</source><translation>Néerlandais</translation></message>
<message><source>EBU STL Settings</source><translation>Réglages EBU STL</translation></message>
<message><source>EBU STL Settings…</source><translation>Réglages EBU STL…</translation></message>
<message><source>Edit Guide</source><translation>Modifier la charte</translation></message>
<message><source>Edit Guide…</source><translation>Modifier la charte…</translation></message>
<message><source>Education</source><translation>Vulgarisation</translation></message>
<message><source>Educational media for adults and older pupils, for deaf and hard-of-hearing viewers.</source><translation>Médias éducatifs pour adultes et grands élèves, sourds et malentendants.</translation></message>
<message><source>Educational media for young children.</source><translation>Médias éducatifs pour jeunes enfants.</translation></message>
<message><source>Embedded Subtitles</source><translation>Sous-titres intégrés</translation></message>
<message><source>End it sooner, or merge it with the next cue.</source><translation>Avancez sa sortie, ou fusionnez-le avec le suivant.</translation></message>
<message><source>End it sooner, or use Close Gaps.</source><translation>Avancez sa sortie, ou utilisez Combler les intervalles.</translation></message>
<message><source>ends {value} {unit} from a shot change (just before it, or at least {limit} away)</source><translation>finit à {value} {unit} d’un changement de plan (juste avant, ou à {limit} au moins)</translation></message>
<message><source>English</source><translation>Anglais</translation></message>
<message><source>Episode title</source><translation>Titre de l’épisode</translation></message>
<message><source>Every cue is stretched and moved to make these two right.</source><translation>Tous les sous-titres sont étirés et déplacés pour que ces deux-là tombent juste.</translation></message>
<message><source>Every cue passes the guide.</source><translation>Tous les sous-titres respectent la charte.</translation></message>
<message><source>Every word as given.</source><translation>Tous les mots, tels quels.</translation></message>
<message><source>Export</source><translation>Exporter</translation></message>
<message><source>Export Anyway</source><translation>Exporter quand même</translation></message>
<message><source>Export as</source><translation>Exporter en</translation></message>
<message><source>Export Report</source><translation>Exporter un rapport</translation></message>
<message><source>Export Report…</source><translation>Exporter un rapport…</translation></message>
<message><source>Export Video</source><translation>Exporter la vidéo</translation></message>
<message><source>Exported {path}.</source><translation>{path} a été exporté.</translation></message>
<message><source>Exporting</source><translation>Export</translation></message>
<message><source>Export…</source><translation>Exporter…</translation></message>
<message><source>Faster</source><translation>Accélérer</translation></message>
<message><source>Films for adults, close to verbatim.</source><translation>Films destinés aux adultes, proches du texte intégral.</translation></message>
<message><source>Find</source><translation>Rechercher</translation></message>
<message><source>Find Next</source><translation>Rechercher le suivant</translation></message>
<message><source>Finding repairs</source><translation>Recherche de corrections</translation></message>
<message><source>Finding shot changes</source><translation>Détection des changements de plan</translation></message>
<message><source>Fitting the words to the time</source><translation>Ajustement des mots au temps</translation></message>
<message><source>Fix</source><translation>Corriger</translation></message>
<message><source>Fix All</source><translation>Tout corriger</translation></message>
<message><source>Fixing</source><translation>Correction</translation></message>
<message><source>Follow the Playhead</source><translation>Suivre la tête de lecture</translation></message>
<message><source>For children of up to 13.</source><translation>Pour les enfants jusqu’à 13 ans.</translation></message>
<message><source>For deaf and hard-of-hearing viewers: teletext lines, and speed in words.</source><translation>Pour les sourds et malentendants : lignes télétexte, et vitesse en mots.</translation></message>
<message><source>For the same frames played faster or slower.</source><translation>Pour les mêmes images lues plus vite ou plus lentement.</translation></message>
<message><source>Forward One Second</source><translation>Avancer d’une seconde</translation></message>
<message numerus="yes"><source>Found in %n cue(s)</source><translation><numerusform>Dans %n sous-titre</numerusform><numerusform>Dans %n sous-titres</numerusform></translation></message>
<message><source>Frame rate</source><translation>Cadence</translation></message>
<message><source>Freely cut: padding and side details go when time is short.</source><translation>Librement coupé : le remplissage et les détails accessoires partent quand le temps manque.</translation></message>
<message><source>French</source><translation>Français</translation></message>
<message><source>French TV (Buet and Yvon)</source><translation>TV française (Buet et Yvon)</translation></message>
<message><source>From cue {number} on</source><translation>À partir du n° {number}</translation></message>
<message><source>Gap (frames)</source><translation>Intervalle (images)</translation></message>
<message><source>General</source><translation>Générale</translation></message>
<message><source>Generate</source><translation>Générer</translation></message>
<message><source>Genre</source><translation>Genre</translation></message>
<message><source>Genre for new programmes</source><translation>Genre des nouveaux programmes</translation></message>
<message><source>German</source><translation>Allemand</translation></message>
<message><source>German-language public television, for deaf and hard-of-hearing viewers.</source><translation>Télévision publique de langue allemande, pour les sourds et malentendants.</translation></message>
<message><source>Give it more time, or merge it with a neighbour.</source><translation>Donnez-lui plus de temps, ou fusionnez-le avec un voisin.</translation></message>
<message><source>Green</source><translation>Vert</translation></message>
<message><source>Guide</source><translation>Charte</translation></message>
<message><source>Guide for new programmes</source><translation>Charte des nouveaux programmes</translation></message>
<message><source>Hardly cut: only empty words go when time is short.</source><translation>À peine coupé : seuls les mots vides partent quand le temps manque.</translation></message>
<message><source>has a stray space in “{detail}”</source><translation>a une espace en trop dans « {detail} »</translation></message>
<message><source>has an unbalanced {detail} in its file</source><translation>a une balise {detail} non appariée dans son fichier</translation></message>
<message><source>has characters that the guide does not allow: {detail}</source><translation>contient des caractères que la charte n’admet pas : {detail}</translation></message>
<message><source>has no text</source><translation>n’a pas de texte</translation></message>
<message><source>has “{detail}”, and the guide's brackets are {wanted}, in pairs</source><translation>contient « {detail} », alors que la charte admet {wanted}, par paires</translation></message>
<message><source>has “{detail}”, and the guide's ellipsis is “{wanted}”</source><translation>contient « {detail} », alors que la charte écrit « {wanted} »</translation></message>
<message><source>Hebrew</source><translation>Hébreu</translation></message>
<message><source>History</source><translation>Historique</translation></message>
<message><source>In</source><translation>Entrée</translation></message>
<message><source>In Earlier</source><translation>Entrée plus tôt</translation></message>
<message><source>In Later</source><translation>Entrée plus tard</translation></message>
<message><source>Indexing the video</source><translation>Indexation de la vidéo</translation></message>
<message><source>Insert</source><translation>Insérer</translation></message>
<message><source>Insert at Playhead</source><translation>Insérer à la tête de lecture</translation></message>
<message><source>is coloured {detail}, and the guide's colours are {wanted}</source><translation>est en {detail}, alors que les couleurs de la charte sont {wanted}</translation></message>
<message><source>Italian</source><translation>Italien</translation></message>
<message><source>Italic</source><translation>Italique</translation></message>
<message><source>Japanese</source><translation>Japonais</translation></message>
<message><source>Keep as a preset named</source><translation>Garder comme préréglage nommé</translation></message>
<message><source>Keep it for other programmes</source><translation>La garder pour d’autres programmes</translation></message>
<message><source>Keyboard Shortcuts</source><translation>Raccourcis clavier</translation></message>
<message><source>Keyboard Shortcuts…</source><translation>Raccourcis clavier…</translation></message>
<message><source>Kind of problem</source><translation>Type de problème</translation></message>
<message><source>Language</source><translation>Langue</translation></message>
<message><source>Language code</source><translation>Code de la langue</translation></message>
<message><source>Leave out</source><translation>Ignorer</translation></message>
<message><source>Leave Out Sound Notes</source><translation>Omettre les indications sonores</translation></message>
<message><source>Left</source><translation>À gauche</translation></message>
<message><source>Light</source><translation>Clair</translation></message>
<message><source>Lightly cut: empty words and padding go when time is short, and some details.</source><translation>Peu coupé : les mots vides et le remplissage partent quand le temps manque, ainsi que quelques détails.</translation></message>
<message><source>Lightly cut: empty words and padding go when time is short, but no details.</source><translation>Peu coupé : les mots vides et le remplissage partent quand le temps manque, mais aucun détail.</translation></message>
<message><source>Limits that most streaming and broadcast clients accept.</source><translation>Des limites que la plupart des plateformes et diffuseurs acceptent.</translation></message>
<message><source>Line too long</source><translation>Ligne trop longue</translation></message>
<message><source>line {line} ends in “{detail}”, and could end after “{wanted}”</source><translation>la ligne {line} finit par « {detail} », et pourrait finir après « {wanted} »</translation></message>
<message><source>line {line} has {value} characters (limit {limit})</source><translation>la ligne {line} a {value} caractères (limite {limit})</translation></message>
<message><source>Lines</source><translation>Lignes</translation></message>
<message><source>Listening</source><translation>Écoute</translation></message>
<message><source>Live</source><translation>Direct</translation></message>
<message><source>Loading models</source><translation>Chargement des modèles</translation></message>
<message><source>Lock</source><translation>Verrouiller</translation></message>
<message><source>Longest cue</source><translation>Durée maximale</translation></message>
<message><source>Loop Cue</source><translation>Lire le sous-titre en boucle</translation></message>
<message><source>Magazine</source><translation>Magazine</translation></message>
<message><source>Magenta</source><translation>Magenta</translation></message>
<message><source>Making captions</source><translation>Création des sous-titres</translation></message>
<message><source>Mark Cue</source><translation>Marquer le sous-titre</translation></message>
<message><source>Mark Speaker</source><translation>Marquer le locuteur</translation></message>
<message><source>Match case</source><translation>Respecter la casse</translation></message>
<message><source>Matches</source><translation>Occurrences</translation></message>
<message><source>May linger for</source><translation>Maintien permis</translation></message>
<message><source>May start early by</source><translation>Avance permise</translation></message>
<message><source>May start late by</source><translation>Retard permis</translation></message>
<message><source>Merge</source><translation>Fusionner</translation></message>
<message><source>Message</source><translation>Message</translation></message>
<message><source>Milliseconds</source><translation>Millisecondes</translation></message>
<message><source>Move</source><translation>Déplacer</translation></message>
<message><source>Move First Word to Previous Cue</source><translation>Passer le premier mot au sous-titre précédent</translation></message>
<message><source>Move Last Word to Next Cue</source><translation>Passer le dernier mot au sous-titre suivant</translation></message>
<message><source>Move Word</source><translation>Déplacer un mot</translation></message>
<message><source>Music</source><translation>Musique</translation></message>
<message><source>Name</source><translation>Nom</translation></message>
<message><source>Narrator</source><translation>Narrateur</translation></message>
<message><source>Netflix SDH</source><translation>Netflix SME</translation></message>
<message><source>Netflix SDH, children</source><translation>Netflix SME, enfants</translation></message>
<message><source>Netflix, children</source><translation>Netflix, enfants</translation></message>
<message><source>New</source><translation>Nouveau</translation></message>
<message><source>New key</source><translation>Nouveau raccourci</translation></message>
<message><source>News</source><translation>Journal</translation></message>
<message><source>Next Cue</source><translation>Sous-titre suivant</translation></message>
<message><source>Next Doubtful Word</source><translation>Mot douteux suivant</translation></message>
<message><source>Next Frame</source><translation>Image suivante</translation></message>
<message><source>Next Misspelt Word</source><translation>Faute d’orthographe suivante</translation></message>
<message><source>Next Problem</source><translation>Problème suivant</translation></message>
<message><source>No Key</source><translation>Aucun</translation></message>
<message><source>No misspelt words.</source><translation>Aucune faute d’orthographe.</translation></message>
<message><source>No more cues with changed wording in that direction.</source><translation>Plus aucun sous-titre reformulé dans cette direction.</translation></message>
<message><source>No problems</source><translation>Aucun problème</translation></message>
<message><source>No recent files</source><translation>Aucun fichier récent</translation></message>
<message><source>No safe repair was found.</source><translation>Aucune correction sûre n’a été trouvée.</translation></message>
<message><source>No safe repair was found. This cue needs rewording by hand.</source><translation>Aucune correction sûre n’a été trouvée. Ce sous-titre est à reformuler à la main.</translation></message>
<message><source>No such command</source><translation>Aucune commande</translation></message>
<message><source>No video</source><translation>Pas de vidéo</translation></message>
<message><source>no violations</source><translation>aucun problème</translation></message>
<message><source>No word is doubtful.</source><translation>Aucun mot n’est douteux.</translation></message>
<message><source>None</source><translation>Aucun</translation></message>
<message><source>None: the speech will be recognised.</source><translation>Aucune : la parole sera reconnue.</translation></message>
<message><source>None: the times will be estimates.</source><translation>Aucun : les temps seront estimés.</translation></message>
<message><source>Not in the transcript</source><translation>Absent de la transcription</translation></message>
<message><source>Nothing to fix: Fix leaves passing and locked cues alone.</source><translation>Rien à corriger : les sous-titres conformes ou verrouillés restent tels quels.</translation></message>
<message><source>Nudge</source><translation>Décaler d’une image</translation></message>
<message><source>Off Screen</source><translation>Hors champ</translation></message>
<message><source>On Screen</source><translation>À l’image</translation></message>
<message><source>on screen for {value} {unit} (at least {limit})</source><translation>à l’écran {value} {unit} (au moins {limit})</translation></message>
<message><source>on screen for {value} {unit} (at most {limit})</source><translation>à l’écran {value} {unit} (au plus {limit})</translation></message>
<message><source>on screen for {value} {unit} ({detail} characters need {limit})</source><translation>à l’écran {value} {unit} ({detail} caractères en demandent {limit})</translation></message>
<message><source>One column must hold the speech.</source><translation>Une colonne doit contenir la parole.</translation></message>
<message><source>one line is {value} % of the other's length (at least {limit})</source><translation>une ligne fait {value} % de l’autre (au moins {limit})</translation></message>
<message><source>One term a line</source><translation>Un terme par ligne</translation></message>
<message><source>Open</source><translation>Ouvrir</translation></message>
<message><source>Open Embedded Subtitles…</source><translation>Ouvrir les sous-titres intégrés…</translation></message>
<message><source>Open files…</source><translation>Ouvrir des fichiers…</translation></message>
<message><source>Open Recent</source><translation>Fichiers récents</translation></message>
<message><source>Open the Sample</source><translation>Ouvrir l’exemple</translation></message>
<message><source>Opened</source><translation>Ouverture</translation></message>
<message><source>Opening</source><translation>Ouverture</translation></message>
<message><source>opens a line with “{detail}”, and the guide's dash is “{wanted}”</source><translation>ouvre une ligne par « {detail} », alors que le tiret de la charte est « {wanted} »</translation></message>
<message><source>Open…</source><translation>Ouvrir…</translation></message>
<message><source>Or words a minute</source><translation>Ou mots par minute</translation></message>
<message><source>Out</source><translation>Sortie</translation></message>
<message><source>Out Earlier</source><translation>Sortie plus tôt</translation></message>
<message><source>Out Later</source><translation>Sortie plus tard</translation></message>
<message><source>overlaps the next cue by {value} {unit}</source><translation>chevauche le suivant de {value} {unit}</translation></message>
<message><source>Overview of the programme</source><translation>Vue d’ensemble du programme</translation></message>
<message><source>Overwrite</source><translation>Écraser</translation></message>
<message><source>Panels</source><translation>Panneaux</translation></message>
<message><source>Passes the guide at {speed}</source><translation>Conforme à la charte, à {speed}</translation></message>
<message><source>Plain text</source><translation>Texte brut</translation></message>
<message><source>Play Around In</source><translation>Lire autour de l’entrée</translation></message>
<message><source>Play Around Out</source><translation>Lire autour de la sortie</translation></message>
<message><source>Play Cue</source><translation>Lire le sous-titre</translation></message>
<message><source>Play or Pause</source><translation>Lecture ou pause</translation></message>
<message><source>Playhead</source><translation>Tête de lecture</translation></message>
<message><source>Politics</source><translation>Politique</translation></message>
<message><source>Portuguese</source><translation>Portugais</translation></message>
<message><source>Position</source><translation>Position</translation></message>
<message><source>Prefer a shorter top line</source><translation>Préférer une première ligne plus courte</translation></message>
<message><source>Preferences</source><translation>Préférences</translation></message>
<message><source>Preferences…</source><translation>Préférences…</translation></message>
<message><source>Prepared</source><translation>Stock</translation></message>
<message><source>Preset</source><translation>Préréglage</translation></message>
<message><source>Press a repair’s number</source><translation>Tapez le numéro d’une correction</translation></message>
<message><source>Previous Cue</source><translation>Sous-titre précédent</translation></message>
<message><source>Previous Frame</source><translation>Image précédente</translation></message>
<message><source>Previous Problem</source><translation>Problème précédent</translation></message>
<message><source>Problems</source><translation>Problèmes</translation></message>
<message><source>Programme</source><translation>Programme</translation></message>
<message><source>Programme Settings</source><translation>Réglages du programme</translation></message>
<message><source>Programme Settings…</source><translation>Réglages du programme…</translation></message>
<message><source>Programme title</source><translation>Titre du programme</translation></message>
<message><source>Programmes</source><translation>Programmes</translation></message>
<message><source>Progress</source><translation>Progression</translation></message>
<message><source>Proofread the words, then choose Condense to shorten them.</source><translation>Relisez les mots, puis choisissez Condensé pour les raccourcir.</translation></message>
<message><source>Publisher</source><translation>Éditeur</translation></message>
<message><source>Punctuating</source><translation>Ponctuation</translation></message>
<message><source>Put Back</source><translation>Rétablir un mot</translation></message>
<message><source>Queue</source><translation>File d’attente</translation></message>
<message><source>Queue…</source><translation>File d’attente…</translation></message>
<message><source>Quit</source><translation>Quitter</translation></message>
<message><source>Quiz</source><translation>Jeu</translation></message>
<message><source>Re-sync to the Speech</source><translation>Recaler sur la parole</translation></message>
<message><source>Reading audio</source><translation>Lecture du son</translation></message>
<message><source>Reading speed</source><translation>Vitesse de lecture</translation></message>
<message><source>Reading speed. The dashed line is the guide’s limit.</source><translation>Vitesse de lecture. Le pointillé marque la limite de la charte.</translation></message>
<message><source>Ready to caption</source><translation>Prêt à sous-titrer</translation></message>
<message><source>Ready to transcribe</source><translation>Prêt à transcrire</translation></message>
<message><source>Rebreak</source><translation>Redécouper</translation></message>
<message><source>Rebreak it, or split it.</source><translation>Redécoupez-le ou scindez-le.</translation></message>
<message><source>Rebreak it.</source><translation>Redécoupez-le.</translation></message>
<message><source>Recover</source><translation>Récupérer</translation></message>
<message><source>Red</source><translation>Rouge</translation></message>
<message><source>Redo</source><translation>Rétablir</translation></message>
<message><source>Regenerate unedited cues</source><translation>Régénérer les sous-titres non modifiés</translation></message>
<message><source>Regular expression</source><translation>Expression régulière</translation></message>
<message><source>Relink Media</source><translation>Relier le média</translation></message>
<message><source>Relink Media…</source><translation>Relier le média…</translation></message>
<message><source>Remove</source><translation>Retirer</translation></message>
<message><source>Repairs</source><translation>Corrections</translation></message>
<message><source>Replace</source><translation>Remplacer</translation></message>
<message><source>Replace All</source><translation>Tout remplacer</translation></message>
<message><source>Replace with</source><translation>Remplacer par</translation></message>
<message numerus="yes"><source>Replaced in %n cue(s).</source><translation><numerusform>Remplacé dans %n sous-titre.</numerusform><numerusform>Remplacé dans %n sous-titres.</numerusform></translation></message>
<message><source>report</source><translation>rapport</translation></message>
<message><source>Retime</source><translation>Recaler</translation></message>
<message><source>Right</source><translation>À droite</translation></message>
<message><source>Romanian</source><translation>Roumain</translation></message>
<message><source>Safe Areas</source><translation>Zones de sécurité</translation></message>
<message><source>Said:</source><translation>Dit :</translation></message>
<message><source>Save</source><translation>Enregistrer</translation></message>
<message><source>Save As…</source><translation>Enregistrer sous…</translation></message>
<message><source>Save Project</source><translation>Enregistrer le projet</translation></message>
<message><source>Save Project As…</source><translation>Enregistrer le projet sous…</translation></message>
<message><source>Saved {path}.</source><translation>{path} a été enregistré.</translation></message>
<message><source>Scoring breaks</source><translation>Évaluation des coupures</translation></message>
<message><source>Script Columns</source><translation>Colonnes du script</translation></message>
<message><source>Search</source><translation>Recherche</translation></message>
<message><source>Seconds, such as 1.5, or a time. A minus sign means earlier.</source><translation>Des secondes, comme 1,5, ou un temps. Un signe moins avance les sous-titres.</translation></message>
<message><source>Series</source><translation>Série</translation></message>
<message><source>Set In</source><translation>Placer l’entrée</translation></message>
<message><source>Set its out point after its in point.</source><translation>Placez sa sortie après son entrée.</translation></message>
<message><source>Set Out</source><translation>Placer la sortie</translation></message>
<message><source>Shift by</source><translation>Décaler de</translation></message>
<message><source>Shift Times</source><translation>Décaler les temps</translation></message>
<message><source>Shift Times…</source><translation>Décaler les temps…</translation></message>
<message><source>Short, self-contained sentences, in tight sync.</source><translation>Des phrases courtes et autonomes, bien synchrones.</translation></message>
<message><source>Shorten</source><translation>Raccourcir</translation></message>
<message><source>Shortest cue</source><translation>Durée minimale</translation></message>
<message><source>Show voices and sounds by colour</source><translation>Distinguer voix et bruits par la couleur</translation></message>
<message><source>Shuttle Backward</source><translation>Défilement arrière</translation></message>
<message><source>Shuttle Forward</source><translation>Défilement avant</translation></message>
<message><source>Skip</source><translation>Ignorer</translation></message>
<message><source>Slower</source><translation>Ralentir</translation></message>
<message><source>Snap to Shot Changes</source><translation>Caler sur les changements de plan</translation></message>
<message><source>Snap When Dragging</source><translation>Magnétisme</translation></message>
<message><source>Sound</source><translation>Bruit</translation></message>
<message><source>Sound notes are kept.</source><translation>Les indications sonores sont conservées.</translation></message>
<message><source>Sound notes are left out.</source><translation>Les indications sonores sont omises.</translation></message>
<message><source>Spanish</source><translation>Espagnol</translation></message>
<message><source>Speaker</source><translation>Locuteur</translation></message>
<message><source>Speech</source><translation>Parole</translation></message>
<message numerus="yes"><source>Speech is missing from the transcript in %n place(s).</source><translation><numerusform>Il manque de la parole dans la transcription à %n endroit.</numerusform><numerusform>Il manque de la parole dans la transcription à %n endroits.</numerusform></translation></message>
<message><source>Spelling</source><translation>Orthographe</translation></message>
<message><source>Split</source><translation>Scinder</translation></message>
<message><source>Split at Best Point</source><translation>Scinder au meilleur endroit</translation></message>
<message><source>Split at Cursor</source><translation>Scinder au curseur</translation></message>
<message><source>Split it, or end it sooner.</source><translation>Scindez-le, ou avancez sa sortie.</translation></message>
<message><source>Start</source><translation>Lancer</translation></message>
<message><source>Start timecode</source><translation>Timecode de départ</translation></message>
<message><source>Starting the engine</source><translation>Démarrage du moteur</translation></message>
<message><source>starts {value} {unit} from a shot change (on it, or at least {limit} away)</source><translation>commence à {value} {unit} d’un changement de plan (dessus, ou à {limit} au moins)</translation></message>
<message><source>still fails</source><translation>reste non conforme</translation></message>
<message><source>Stop</source><translation>Arrêter</translation></message>
<message><source>Style</source><translation>Style</translation></message>
<message><source>subtitled</source><translation>sous-titré</translation></message>
<message><source>Subtool project</source><translation>Projet Subtool</translation></message>
<message><source>Subtool stopped with unsaved work on {name}.</source><translation>Subtool s’est arrêté avec du travail non enregistré sur {name}.</translation></message>
<message><source>System</source><translation>Système</translation></message>
<message><source>T&amp;ools</source><translation>O&amp;utils</translation></message>
<message><source>Talks: fast reading, and two lines of like length.</source><translation>Conférences : lecture rapide, et deux lignes de longueur voisine.</translation></message>
<message><source>Te&amp;xt</source><translation>Te&amp;xte</translation></message>
<message><source>Teletext</source><translation>Télétexte</translation></message>
<message><source>Text</source><translation>Texte</translation></message>
<message><source>Text of the cue</source><translation>Texte du sous-titre</translation></message>
<message><source>Thai</source><translation>Thaï</translation></message>
<message><source>That failed, through a fault in Subtool.</source><translation>Cela a échoué, à cause d’un défaut de Subtool.</translation></message>
<message><source>That key no longer runs {command}.</source><translation>Ce raccourci ne lance plus « {command} ».</translation></message>
<message><source>The 36 CPL and 15 CPS of Buet and Yvon 2021. Not a broadcaster's delivery specification.</source><translation>Les 36 CPL et 15 CPS de Buet et Yvon 2021. Ce n’est pas un cahier des charges de diffuseur.</translation></message>
<message><source>The device that the models run on</source><translation>Le processeur qui exécute les modèles</translation></message>
<message><source>The engine never cuts or breaks a term in the word list, and the spell check accepts it.</source><translation>Le moteur ne coupe ni ne scinde jamais un terme du lexique, et le correcteur l’accepte.</translation></message>
<message><source>The first speaker has a dash too</source><translation>Le premier locuteur a aussi un tiret</translation></message>
<message><source>The French regulator's charter for deaf and hard-of-hearing viewers.</source><translation>La charte du régulateur français pour les sourds et malentendants.</translation></message>
<message><source>The playhead must be after the cue’s in point to set its out point.</source><translation>Pour placer la sortie, la tête de lecture doit être après l’entrée du sous-titre.</translation></message>
<message><source>The same for live programmes, which may have three lines.</source><translation>La même pour les programmes en direct, qui peuvent avoir trois lignes.</translation></message>
<message><source>The same when live</source><translation>Retard permis en direct</translation></message>
<message><source>There is no folder {path}.</source><translation>Le dossier {path} n’existe pas.</translation></message>
<message><source>This format cannot hold everything:</source><translation>Ce format ne peut pas tout conserver :</translation></message>
<message><source>This programme’s</source><translation>Celui de ce programme</translation></message>
<message><source>This script is a table. Say what each column holds.</source><translation>Ce script est un tableau. Indiquez ce que contient chaque colonne.</translation></message>
<message><source>Time</source><translation>Temps</translation></message>
<message><source>Timecode</source><translation>Timecode</translation></message>
<message><source>Timed for</source><translation>Calé pour</translation></message>
<message><source>Timeline</source><translation>Chronologie</translation></message>
<message><source>Times</source><translation>Temps</translation></message>
<message><source>times are estimates</source><translation>temps estimés</translation></message>
<message><source>Timing and others</source><translation>Calage et autres</translation></message>
<message><source>Too fast</source><translation>Trop rapide</translation></message>
<message><source>Top</source><translation>En haut</translation></message>
<message><source>Track</source><translation>Piste</translation></message>
<message><source>Transcribe Missing Speech</source><translation>Transcrire la parole manquante</translation></message>
<message><source>Transcribe the first</source><translation>Transcrire le premier</translation></message>
<message><source>Transcribing</source><translation>Transcription</translation></message>
<message><source>Transcript</source><translation>Transcription</translation></message>
<message><source>Trim</source><translation>Ajuster</translation></message>
<message><source>Try the sample</source><translation>Essayer l’exemple</translation></message>
<message><source>TTML (as opened, or IMSC 1.1)</source><translation>TTML (tel qu’ouvert, ou IMSC 1.1)</translation></message>
<message><source>Two-Point Sync</source><translation>Synchroniser sur deux points</translation></message>
<message><source>Two-Point Sync…</source><translation>Synchroniser sur deux points…</translation></message>
<message><source>Type its text, or delete it.</source><translation>Saisissez son texte, ou supprimez-le.</translation></message>
<message><source>Type part of a command’s name</source><translation>Tapez une partie du nom d’une commande</translation></message>
<message><source>Typing</source><translation>Saisie</translation></message>
<message><source>Underline Misspelt Words</source><translation>Souligner les fautes d’orthographe</translation></message>
<message><source>Undo</source><translation>Annuler</translation></message>
<message><source>Unlock</source><translation>Déverrouiller</translation></message>
<message><source>Untitled</source><translation>Sans titre</translation></message>
<message><source>Use Snap to Shot Changes.</source><translation>Utilisez Caler sur les changements de plan.</translation></message>
<message><source>Verbatim</source><translation>Intégral</translation></message>
<message><source>Video</source><translation>Vidéo</translation></message>
<message><source>Video or audio</source><translation>Vidéo ou audio</translation></message>
<message><source>Waiting</source><translation>En attente</translation></message>
<message><source>Weighing words</source><translation>Pesée des mots</translation></message>
<message><source>What the Marks Mean</source><translation>Signification des marques</translation></message>
<message><source>What was said</source><translation>Ce qui est dit</translation></message>
<message><source>White</source><translation>Blanc</translation></message>
<message><source>Whole words</source><translation>Mots entiers</translation></message>
<message><source>With a Subtitle Track…</source><translation>Avec une piste de sous-titres…</translation></message>
<message><source>With no transcript, Subtool recognises the speech. Audio, subtitles and projects open too.</source><translation>Sans transcription, Subtool reconnaît la parole. Il ouvre aussi l’audio, les sous-titres et les projets.</translation></message>
<message><source>With Subtitles Burnt In…</source><translation>Avec les sous-titres incrustés…</translation></message>
<message><source>Without filled pauses, stutters and false starts.</source><translation>Sans hésitations, bégaiements ni faux départs.</translation></message>
<message><source>word</source><translation>mot</translation></message>
<message><source>Word list</source><translation>Lexique</translation></message>
<message><source>Wording</source><translation>Texte</translation></message>
<message><source>WPM</source><translation>MPM</translation></message>
<message><source>Yellow</source><translation>Jaune</translation></message>
<message><source>Your work is still open: save it somewhere else.</source><translation>Votre travail est toujours ouvert : enregistrez-le ailleurs.</translation></message>
<message><source>Zoom In</source><translation>Zoom avant</translation></message>
<message><source>Zoom Out</source><translation>Zoom arrière</translation></message>
<message><source>{command} found nothing to change.</source><translation>{command} : rien à changer.</translation></message>
<message><source>{name} has no audio, so words cannot be timed to it.</source><translation>{name} n’a pas de son : les mots ne peuvent pas y être calés.</translation></message>
<message><source>{name} has several audio tracks. File ▸ Audio Track chooses one.</source><translation>{name} a plusieurs pistes audio. Fichier ▸ Piste audio permet d’en choisir une.</translation></message>
<message><source>{path} cannot be played ({reason}). You can still caption it.</source><translation>{path} ne peut pas être lu ({reason}). Vous pouvez tout de même le sous-titrer.</translation></message>
<message><source>{path} has moved or is gone. The cues are unharmed.</source><translation>{path} a été déplacé ou supprimé. Les sous-titres sont intacts.</translation></message>
<message><source>{rate:.5g} fps</source><translation>{rate:.5g} i/s</translation></message>
<message><source>{value} characters a second (limit {limit})</source><translation>{value} caractères par seconde (limite {limit})</translation></message>
<message><source>{value} lines (limit {limit})</source><translation>{value} lignes (limite {limit})</translation></message>
<message><source>{value} {unit} before the next cue (at least {limit})</source><translation>{value} {unit} avant le suivant (au moins {limit})</translation></message>
<message><source>{value} words a minute (limit {limit})</source><translation>{value} mots par minute (limite {limit})</translation></message>
<message><source>“{stage}” failed, and your work is unchanged.</source><translation>L’étape « {stage} » a échoué, et votre travail est intact.</translation></message>
<message><source>Start Afresh…</source><translation>Repartir de zéro…</translation></message>
<message><source>Start Afresh</source><translation>Repartir de zéro</translation></message>
<message><source>Open the Log</source><translation>Ouvrir le journal</translation></message>
<message><source>Log</source><translation>Journal</translation></message>
<message><source>Nothing has gone wrong.</source><translation>Aucune erreur ne s’est produite.</translation></message>
<message><source>Help ▸ Open the Log has the details.</source><translation>Aide ▸ Ouvrir le journal donne les détails.</translation></message>
<message numerus="yes"><source>%n % of words kept</source><translation><numerusform>%n % des mots conservés</numerusform><numerusform>%n % des mots conservés</numerusform></translation></message>
<message><source>A video’s name must end in one of {suffixes}.</source><translation>Le nom d’une vidéo doit finir par {suffixes}.</translation></message>
<message><source>Speakers: {names}</source><translation>Locuteurs : {names}</translation></message>
<message numerus="yes"><source>%n time stamp(s)</source><translation><numerusform>%n repère temporel</numerusform><numerusform>%n repères temporels</numerusform></translation></message>
<message numerus="yes"><source>%n word(s) left out as not speech</source><translation><numerusform>%n mot écarté, car non prononcé</numerusform><numerusform>%n mots écartés, car non prononcés</numerusform></translation></message>
<message><source>Speakers</source><translation>Locuteurs</translation></message>
<message><source>Time stamps</source><translation>Repères temporels</translation></message>
<message><source>Headers and page marks</source><translation>En-têtes et numéros de page</translation></message>
<message><source>Directions</source><translation>Didascalies</translation></message>
<message><source>Not said in the recording</source><translation>Absent de l’enregistrement</translation></message>
<message><source>Review Transcript</source><translation>Vérifier la transcription</translation></message>
<message><source>Review Transcript…</source><translation>Vérifier la transcription…</translation></message>
<message><source>These are not captioned. Tick any that are speech.</source><translation>Ces éléments ne sont pas sous-titrés. Cochez ceux qui sont prononcés.</translation></message>
<message><source>Not speech</source><translation>Non prononcé</translation></message>
<message><source>Review…</source><translation>Vérifier…</translation></message>
<message><source>The text does not match the speech in the recording.</source><translation>Le texte ne correspond pas aux paroles de l’enregistrement.</translation></message>
<message numerus="yes"><source>%n passage(s) that the recording does not say: left out.</source><translation><numerusform>%n passage absent de l’enregistrement a été écarté.</numerusform><numerusform>%n passages absents de l’enregistrement ont été écartés.</numerusform></translation></message>
<message><source>What you ticked is speech now.</source><translation>Les éléments cochés font désormais partie des paroles.</translation></message>
<message><source>Close gaps shorter than</source><translation>Combler les intervalles de moins de</translation></message>
<message><source>Numbers in words up to</source><translation>Nombres en lettres jusqu’à</translation></message>
<message><source>Time of day</source><translation>Heure (en anglais)</translation></message>
<message><source>A number that opens a sentence stays in words</source><translation>Un nombre en début de phrase reste en lettres</translation></message>
<message><source>Write “percent” as %</source><translation>Écrire « pour cent » avec %</translation></message>
<message><source>Write dollars and euros as signs</source><translation>Écrire $ et € en anglais</translation></message>
<message><source>French has a space before ? ! : ;</source><translation>Espace avant ? ! : ; en français</translation></message>
<message><source>Check quotes, brackets and music notes</source><translation>Vérifier guillemets, parenthèses et notes de musique</translation></message>
<message><source>Check for doubled words</source><translation>Chercher les mots en double</translation></message>
<message><source>Check spaces and capitals</source><translation>Vérifier espaces et majuscules</translation></message>
<message><source>Check how numbers are written</source><translation>Vérifier l’écriture des nombres</translation></message>
<message><source>Find Unlikely Breaks</source><translation>Chercher les coupures improbables</translation></message>
<message numerus="yes"><source>%n unlikely break(s) found.</source><translation><numerusform>%n coupure improbable trouvée.</numerusform><numerusform>%n coupures improbables trouvées.</numerusform></translation></message>
<message><source>Use Close Gaps, or end it sooner.</source><translation>Comblez l’intervalle, ou terminez-le plus tôt.</translation></message>
<message><source>End it sooner, or see whether the subtitles belong to this recording.</source><translation>Terminez-le plus tôt, ou vérifiez que ces sous-titres vont avec cet enregistrement.</translation></message>
<message><source>Correct</source><translation>Corriger le texte</translation></message>
<message><source>{value} {unit} before the next cue (close the gap, or leave at least {limit})</source><translation>{value} {unit} avant le sous-titre suivant (comblez l’intervalle, ou laissez au moins {limit})</translation></message>
<message><source>ends {value} {unit} after the recording does</source><translation>finit {value} {unit} après l’enregistrement</translation></message>
<message><source>line {line} parts “{detail}” from “{wanted}”, which is an unlikely place for a break</source><translation>la ligne {line} sépare « {detail} » de « {wanted} », une coupure improbable</translation></message>
<message><source>has a {detail} with no partner</source><translation>contient un {detail} sans son pendant</translation></message>
<message><source>has a word twice in “{detail}”</source><translation>contient un mot en double dans « {detail} »</translation></message>
<message><source>lacks a space in “{detail}”</source><translation>il manque une espace dans « {detail} »</translation></message>
<message><source>lacks a capital in “{detail}”</source><translation>il manque une majuscule dans « {detail} »</translation></message>
<message><source>lacks the space that goes with the mark in “{detail}”</source><translation>il manque l’espace du signe dans « {detail} »</translation></message>
<message><source>has “{detail}”, which the guide writes “{wanted}”</source><translation>contient « {detail} », que la charte écrit « {wanted} »</translation></message>
<message><source>Making a copy to play</source><translation>Création d’une copie de lecture</translation></message>
<message><source>No change of wording is left to review.</source><translation>Il ne reste aucune modification du texte à relire.</translation></message>
<message><source>Approve</source><translation>Approuver</translation></message>
<message><source>Every change of wording is approved.</source><translation>Toutes les modifications du texte sont approuvées.</translation></message>
<message numerus="yes"><source>%n rewording(s)</source><translation><numerusform>%n reformulation</numerusform><numerusform>%n reformulations</numerusform></translation></message>
<message numerus="yes"><source>%n cut(s)</source><translation><numerusform>%n coupe</numerusform><numerusform>%n coupes</numerusform></translation></message>
<message><source>To review: {counts}</source><translation>À relire : {counts}</translation></message>
<message><source>Up and Down pass over the dimmed cues.</source><translation>Haut et Bas sautent les sous-titres estompés.</translation></message>
<message><source>Review Changes</source><translation>Relire les modifications</translation></message>
<message><source>Click a word to strike it or put it back.</source><translation>Cliquez sur un mot pour le barrer ou le rétablir.</translation></message>
<message><source>Strike Out</source><translation>Barrer</translation></message>
<message><source>This cue is in two languages. Split it by hand, so that both part alike.</source><translation>Ce sous-titre est en deux langues. Scindez-le à la main, pour que les deux se coupent au même endroit.</translation></message>
<message><source>Cleaning</source><translation>Nettoyage</translation></message>
<message><source>Open with Encoding</source><translation>Ouvrir avec un encodage</translation></message>
<message><source>Open with Encoding…</source><translation>Ouvrir avec un encodage…</translation></message>
<message><source>Encoding</source><translation>Encodage</translation></message>
<message><source>For a file whose letters look wrong when it is opened.</source><translation>Pour un fichier dont les lettres s’affichent mal à l’ouverture.</translation></message>
<message><source>size unknown</source><translation>taille inconnue</translation></message>
<message><source>{size} MB</source><translation>{size} Mo</translation></message>
<message><source>{size} GB</source><translation>{size} Go</translation></message>
<message><source>Rewording needs models that are downloaded once ({size}). Cutting words does not.</source><translation>La reformulation demande des modèles à télécharger une seule fois ({size}). Les coupes n’en ont pas besoin.</translation></message>
<message><source>Download</source><translation>Télécharger</translation></message>
<message><source>Starting the download</source><translation>Début du téléchargement</translation></message>
<message><source>Riskier cut</source><translation>Coupe plus risquée</translation></message>
<message><source>check the sync</source><translation>vérifier la synchro</translation></message>
<message><source>check the sense</source><translation>vérifier le sens</translation></message>
<message numerus="yes"><source>moves %n neighbour(s)</source><translation><numerusform>déplace %n voisin</numerusform><numerusform>déplace %n voisins</numerusform></translation></message>
<message><source>Get Rewordings ({size})</source><translation>Obtenir des reformulations ({size})</translation></message>
<message><source>Reword Fast Cues</source><translation>Reformuler les sous-titres trop rapides</translation></message>
<message numerus="yes"><source>%n still too fast.</source><translation><numerusform>%n encore trop rapide.</numerusform><numerusform>%n encore trop rapides.</numerusform></translation></message>
<message numerus="yes"><source>%n cue(s) slowed to the limit.</source><translation><numerusform>%n sous-titre ramené à la limite.</numerusform><numerusform>%n sous-titres ramenés à la limite.</numerusform></translation></message>
<message><source>No safe rewording was found. Fix has riskier repairs for each cue.</source><translation>Aucune reformulation sûre n’a été trouvée. Corriger propose des réparations plus risquées pour chaque sous-titre.</translation></message>
<message><source>No cue is too fast.</source><translation>Aucun sous-titre n’est trop rapide.</translation></message>
<message><source>Rewording needs a download. Choose the wording again, and press Start.</source><translation>La reformulation demande un téléchargement. Choisissez de nouveau le mode de texte, puis relancez la file.</translation></message>
<message><source>Borrow time</source><translation>Emprunter du temps</translation></message>
<message><source>Loosen sync</source><translation>Assouplir la synchro</translation></message>
<message><source>up to {seconds} s off the speech</source><translation>jusqu’à {seconds} s de décalage</translation></message>
<message><source>Checking the wording</source><translation>Vérification du texte</translation></message>
<message><source>Re-sync to Other Subtitles…</source><translation>Recaler sur d’autres sous-titres…</translation></message>
<message><source>Re-sync Report</source><translation>Rapport de recalage</translation></message>
<message><source>Re-sync</source><translation>Recalage</translation></message>
<message><source>Subtitles That Are in Sync</source><translation>Sous-titres bien calés</translation></message>
<message><source>Remove Cues Not in This Cut</source><translation>Supprimer les sous-titres absents de ce montage</translation></message>
<message><source>Remove the Ticked Cues</source><translation>Supprimer les sous-titres cochés</translation></message>
<message><source>Re-synced by the words: {share} % of the spoken cues fit.</source><translation>Recalé d’après les mots : {share} % des sous-titres de dialogue concordent.</translation></message>
<message><source>Re-synced by where the voices are: {share} % of the spoken cues fit.</source><translation>Recalé d’après les voix : {share} % des sous-titres de dialogue concordent.</translation></message>
<message><source>Re-synced to the other subtitles: {share} % of the spoken cues fit.</source><translation>Recalé sur les autres sous-titres : {share} % des sous-titres de dialogue concordent.</translation></message>
<message><source>They moved by {seconds} s.</source><translation>Ils ont bougé de {seconds} s.</translation></message>
<message><source>Times were stretched by {rate}.</source><translation>Les temps ont été multipliés par {rate}.</translation></message>
<message numerus="yes"><source>The programme was re-cut in %n place(s).</source><translation><numerusform>Le montage a changé à %n endroit.</numerusform><numerusform>Le montage a changé à %n endroits.</numerusform></translation></message>
<message numerus="yes"><source>%n cue(s) not in this cut</source><translation><numerusform>%n sous-titre absent de ce montage</numerusform><numerusform>%n sous-titres absents de ce montage</numerusform></translation></message>
<message numerus="yes"><source>%n cue(s) to check</source><translation><numerusform>%n sous-titre à vérifier</numerusform><numerusform>%n sous-titres à vérifier</numerusform></translation></message>
<message numerus="yes"><source>Speech with no cue in %n place(s)</source><translation><numerusform>Parole sans sous-titre à %n endroit</numerusform><numerusform>Parole sans sous-titre à %n endroits</numerusform></translation></message>
<message><source>Finding the voices</source><translation>Recherche des voix</translation></message>
<message><source>Finding the drift</source><translation>Recherche de la dérive</translation></message>
<message><source>Fitting the cues</source><translation>Ajustement des sous-titres</translation></message>
<message><source>Automatic (Parakeet)</source><translation>Automatique (Parakeet)</translation></message>
<message><source>All, mixed</source><translation>Tous, mélangés</translation></message>
<message><source>Left channel</source><translation>Canal gauche</translation></message>
<message><source>Right channel</source><translation>Canal droit</translation></message>
<message><source>Centre channel</source><translation>Canal central</translation></message>
<message><source>Audio Channel</source><translation>Canal audio</translation></message>
<message><source>Audio Channel…</source><translation>Canal audio…</translation></message>
<message><source>Listen to</source><translation>Écouter</translation></message>
<message><source>Choose a Channel…</source><translation>Choisir un canal…</translation></message>
<message><source>Another channel will be heard.</source><translation>Un autre canal sera écouté.</translation></message>
<message><source>The left and right channels carry different speech. The left was heard.</source><translation>Les canaux gauche et droit portent des paroles différentes. Le gauche a été écouté.</translation></message>
<message><source>Some speech is in another language ({language}), first at {time}. It is not translated.</source><translation>Certains passages sont dans une autre langue ({language}), le premier à {time}. Ils ne sont pas traduits.</translation></message>
<message><source>Condense, and reword where cuts are not enough.</source><translation>Condenser, et reformuler là où les coupes ne suffisent pas.</translation></message>
<message><source>For deaf and hard-of-hearing viewers</source><translation>Pour sourds et malentendants</translation></message>
<message numerus="yes"><source>The edits by hand to %n cue(s) will go. Locked cues and comments stay.</source><translation><numerusform>Les retouches faites à la main sur %n sous-titre seront perdues. Les sous-titres verrouillés et les commentaires restent.</numerusform><numerusform>Les retouches faites à la main sur %n sous-titres seront perdues. Les sous-titres verrouillés et les commentaires restent.</numerusform></translation></message>
<message><source>The clipboard holds no cues. To paste words, go to the cue’s text first.</source><translation>Le presse-papiers ne contient aucun sous-titre. Pour coller des mots, placez-vous d’abord dans le texte.</translation></message>
<message><source>Cut</source><translation>Couper</translation></message>
<message><source>Copy</source><translation>Copier</translation></message>
<message><source>Paste</source><translation>Coller</translation></message>
<message><source>Paste at Playhead</source><translation>Coller à la tête de lecture</translation></message>
<message><source>Paste at Own Times</source><translation>Coller aux temps d’origine</translation></message>
<message><source>Your name</source><translation>Votre nom</translation></message>
<message><source>Write something first.</source><translation>Écrivez d’abord quelque chose.</translation></message>
<message><source>A cue’s number, or a time such as {time}.</source><translation>Un numéro de sous-titre, ou un temps comme {time}.</translation></message>
<message><source>Go To</source><translation>Aller à</translation></message>
<message><source>Cue or time</source><translation>Sous-titre ou temps</translation></message>
<message><source>The cues are numbered from 1 to {last}.</source><translation>Les sous-titres sont numérotés de 1 à {last}.</translation></message>
<message><source>Go to Cue or Time…</source><translation>Aller à un sous-titre ou à un temps…</translation></message>
<message><source>Comment on Cue…</source><translation>Commenter le sous-titre…</translation></message>
<message><source>Comment at Playhead…</source><translation>Commenter à la tête de lecture…</translation></message>
<message><source>Previous Comment</source><translation>Commentaire précédent</translation></message>
<message><source>Next Comment</source><translation>Commentaire suivant</translation></message>
<message><source>Comments</source><translation>Commentaires</translation></message>
<message><source>Comment</source><translation>Commentaire</translation></message>
<message><source>Replies</source><translation>Réponses</translation></message>
<message><source>Show resolved</source><translation>Voir les résolus</translation></message>
<message><source>Resolve</source><translation>Résoudre</translation></message>
<message><source>Reopen</source><translation>Rouvrir</translation></message>
<message><source>Reply…</source><translation>Répondre…</translation></message>
<message><source>Reply</source><translation>Réponse</translation></message>
<message><source>Edit…</source><translation>Modifier…</translation></message>
<message><source>Edit ▸ Comment on Cue leaves a remark here.</source><translation>Édition ▸ Commenter le sous-titre laisse une remarque ici.</translation></message>
<message><source>Every comment is resolved.</source><translation>Tous les commentaires sont résolus.</translation></message>
<message><source>At {time}</source><translation>À {time}</translation></message>
<message><source>Delete Comment</source><translation>Supprimer le commentaire</translation></message>
<message><source>Export Several Files</source><translation>Exporter plusieurs fichiers</translation></message>
<message><source>Export Several Files…</source><translation>Exporter plusieurs fichiers…</translation></message>
<message><source>Your choice is kept for the next programme.</source><translation>Votre choix est conservé pour le prochain programme.</translation></message>
<message><source>Video, with subtitles burnt in</source><translation>Vidéo, sous-titres incrustés</translation></message>
<message><source>Formats</source><translation>Formats</translation></message>
<message><source>Folder</source><translation>Dossier</translation></message>
<message><source>Tick at least one format.</source><translation>Cochez au moins un format.</translation></message>
<message><source>Give the files a name, with no folder in it.</source><translation>Donnez aux fichiers un nom, sans dossier.</translation></message>
<message><source>These files exist. Replace them?</source><translation>Ces fichiers existent déjà. Les remplacer ?</translation></message>
<message><source>These formats cannot hold everything:</source><translation>Ces formats ne peuvent pas tout contenir :</translation></message>
<message numerus="yes"><source>Exported %n file(s) to {folder}.</source><translation><numerusform>%n fichier exporté dans {folder}.</numerusform><numerusform>%n fichiers exportés dans {folder}.</numerusform></translation></message>
<message><source>Excel table</source><translation>Tableau Excel</translation></message>
<message><source>Word table</source><translation>Tableau Word</translation></message>
<message><source>Transcript (text)</source><translation>Transcription (texte)</translation></message>
<message><source>Transcript (Word)</source><translation>Transcription (Word)</translation></message>
<message><source>T&amp;ranslate</source><translation>T&amp;raduction</translation></message>
<message><source>Source</source><translation>Source</translation></message>
<message><source>To Do</source><translation>À faire</translation></message>
<message><source>Pass</source><translation>Valider</translation></message>
<message><source>No cue of the template goes with this one.</source><translation>Aucun sous-titre du modèle ne va avec celui-ci.</translation></message>
<message><source>Nothing is left to do here.</source><translation>Il ne reste rien à faire ici.</translation></message>
<message><source>Kind of cue</source><translation>Type de sous-titre</translation></message>
<message><source>Everything</source><translation>Tout</translation></message>
<message><source>Not translated</source><translation>Non traduits</translation></message>
<message><source>Drafts and unsure cues</source><translation>Ébauches et incertains</translation></message>
<message><source>Terms and numbers</source><translation>Termes et nombres</translation></message>
<message><source>{done} of {total} translated</source><translation>Traduits : {done} sur {total}</translation></message>
<message><source>The track that you work on</source><translation>La piste sur laquelle vous travaillez</translation></message>
<message><source>Translate into</source><translation>Traduire en</translation></message>
<message><source>Choose a language, or type its two letters, such as sv.</source><translation>Choisissez une langue, ou tapez ses deux lettres, par exemple sv.</translation></message>
<message><source>The new track has an empty cue for each of the template’s, at the same times.</source><translation>La nouvelle piste a un sous-titre vide pour chacun de ceux du modèle, aux mêmes temps.</translation></message>
<message><source>New Translation</source><translation>Nouvelle traduction</translation></message>
<message><source>New Translation…</source><translation>Nouvelle traduction…</translation></message>
<message><source>From a File…</source><translation>Depuis un fichier…</translation></message>
<message><source>Glossary</source><translation>Glossaire</translation></message>
<message><source>Glossary…</source><translation>Glossaire…</translation></message>
<message><source>A cue is marked where its source has a term and it lacks the translation. Part forms with |.</source><translation>Un sous-titre est signalé si sa source contient un terme dont il n’a pas la traduction. Séparez les formes par |.</translation></message>
<message><source>term = translation</source><translation>terme = traduction</translation></message>
<message><source>“{term}” has no translation. Write: term = translation</source><translation>« {term} » n’a pas de traduction. Écrivez : terme = traduction</translation></message>
<message><source>Export Bilingual Subtitles</source><translation>Exporter des sous-titres bilingues</translation></message>
<message><source>Export Bilingual Subtitles…</source><translation>Exporter des sous-titres bilingues…</translation></message>
<message><source>Upper lines</source><translation>Lignes du haut</translation></message>
<message><source>Lower lines</source><translation>Lignes du bas</translation></message>
<message><source>Choose two different tracks.</source><translation>Choisissez deux pistes différentes.</translation></message>
<message><source>Open a Translation Beside…</source><translation>Ouvrir une traduction en regard…</translation></message>
<message><source>Open a Translation</source><translation>Ouvrir une traduction</translation></message>
<message><source>Next Track</source><translation>Piste suivante</translation></message>
<message><source>Remove This Track…</source><translation>Supprimer cette piste…</translation></message>
<message><source>Remove Track</source><translation>Supprimer la piste</translation></message>
<message><source>Next Untranslated Cue</source><translation>Sous-titre non traduit suivant</translation></message>
<message><source>Pass and Go On</source><translation>Valider et continuer</translation></message>
<message><source>Copy the Source</source><translation>Recopier la source</translation></message>
<message><source>Tie Times to the Template</source><translation>Lier les temps au modèle</translation></message>
<message><source>Free the Times</source><translation>Libérer les temps</translation></message>
<message><source>Source on the Picture</source><translation>Source sur l’image</translation></message>
<message><source>Remove the track “{name}”, with its cues?</source><translation>Supprimer la piste « {name} » et ses sous-titres ?</translation></message>
<message><source>Every cue is translated.</source><translation>Tous les sous-titres sont traduits.</translation></message>
<message><source>Every cue is translated and passed.</source><translation>Tous les sous-titres sont traduits et validés.</translation></message>
<message><source>This track’s times are tied to the template’s. Change them there, or free them.</source><translation>Les temps de cette piste sont liés à ceux du modèle. Modifiez-les dans le modèle, ou libérez-les.</translation></message>
<message><source>bilingual</source><translation>bilingue</translation></message>
<message><source>is not translated yet</source><translation>n’est pas encore traduit</translation></message>
<message><source>is a machine draft, which nobody has passed</source><translation>est une ébauche automatique, que personne n’a validée</translation></message>
<message><source>may not be the translation of its source</source><translation>n’est peut-être pas la traduction de sa source</translation></message>
<message><source>lacks “{wanted}”, the glossary's word for “{detail}”</source><translation>n’a pas « {wanted} », le mot du glossaire pour « {detail} »</translation></message>
<message><source>has the number {detail}, and its source has {wanted}</source><translation>contient le nombre {detail}, et sa source {wanted}</translation></message>
<message><source>has the number {detail}, which is not in its source</source><translation>contient le nombre {detail}, absent de sa source</translation></message>
<message><source>lacks the number {wanted} of its source</source><translation>n’a pas le nombre {wanted} de sa source</translation></message>
<message numerus="yes"><source>%n to translate</source><translation><numerusform>%n à traduire</numerusform><numerusform>%n à traduire</numerusform></translation></message>
<message numerus="yes"><source>%n draft(s)</source><translation><numerusform>%n ébauche</numerusform><numerusform>%n ébauches</numerusform></translation></message>
<message numerus="yes"><source>%n unsure</source><translation><numerusform>%n incertain</numerusform><numerusform>%n incertains</numerusform></translation></message>
<message><source>Changes</source><translation>Écarts</translation></message>
<message><source>changes</source><translation>modifications</translation></message>
<message><source>Keep Mine</source><translation>Garder</translation></message>
<message><source>Take Theirs</source><translation>Prendre</translation></message>
<message><source>Take the Rest</source><translation>Prendre le reste</translation></message>
<message><source>{left} of {all} left</source><translation>Reste {left} sur {all}</translation></message>
<message><source>Taken</source><translation>Pris</translation></message>
<message><source>Edited since</source><translation>Modifié depuis</translation></message>
<message><source>Kept mine</source><translation>Gardé</translation></message>
<message><source>Compare With…</source><translation>Comparer avec…</translation></message>
<message><source>Compare With</source><translation>Comparer avec</translation></message>
<message><source>Export Change List…</source><translation>Exporter la liste des modifications…</translation></message>
<message><source>Export Change List</source><translation>Exporter la liste des modifications</translation></message>
<message><source>Comparison</source><translation>Comparaison</translation></message>
<message><source>Previous Change</source><translation>Écart précédent</translation></message>
<message><source>Next Change</source><translation>Écart suivant</translation></message>
<message><source>The cues are the same in both.</source><translation>Les sous-titres sont les mêmes des deux côtés.</translation></message>
<message><source>Comparing</source><translation>Comparaison</translation></message>
<message><source>Which is the newer version: {name}, or the one that is open?</source><translation>Quelle est la version la plus récente : {name}, ou celle qui est ouverte ?</translation></message>
<message><source>The Other File</source><translation>L’autre fichier</translation></message>
<message><source>The Open One</source><translation>Celle qui est ouverte</translation></message>
<message numerus="yes"><source>%n comment(s) came across.</source><translation><numerusform>%n commentaire a été repris.</numerusform><numerusform>%n commentaires ont été repris.</numerusform></translation></message>
<message><source>cue added</source><translation>sous-titre ajouté</translation></message>
<message><source>cue removed</source><translation>sous-titre supprimé</translation></message>
<message><source>cue split</source><translation>sous-titre scindé</translation></message>
<message><source>cues merged</source><translation>sous-titres fusionnés</translation></message>
<message><source>words changed</source><translation>mots modifiés</translation></message>
<message><source>lines rebroken</source><translation>lignes recoupées</translation></message>
<message numerus="yes"><source>%n cue(s) changed</source><translation><numerusform>%n sous-titre modifié</numerusform><numerusform>%n sous-titres modifiés</numerusform></translation></message>
<message numerus="yes"><source>%n cue(s) added</source><translation><numerusform>%n sous-titre ajouté</numerusform><numerusform>%n sous-titres ajoutés</numerusform></translation></message>
<message numerus="yes"><source>%n cue(s) removed</source><translation><numerusform>%n sous-titre supprimé</numerusform><numerusform>%n sous-titres supprimés</numerusform></translation></message>
<message numerus="yes"><source>%n split(s)</source><translation><numerusform>%n scission</numerusform><numerusform>%n scissions</numerusform></translation></message>
<message numerus="yes"><source>%n merge(s)</source><translation><numerusform>%n fusion</numerusform><numerusform>%n fusions</numerusform></translation></message>
<message numerus="yes"><source>%n shift(s)</source><translation><numerusform>%n décalage</numerusform><numerusform>%n décalages</numerusform></translation></message>
<message><source>frame rate from {old} to {new}</source><translation>cadence de {old} à {new}</translation></message>
<message><source>times multiplied by {rate}</source><translation>temps multipliés par {rate}</translation></message>
<message><source>shifted by {time}</source><translation>décalage de {time}</translation></message>
<message><source>times rounded by up to {slack} ms</source><translation>temps arrondis de {slack} ms au plus</translation></message>
<message><source>moved by {time}</source><translation>déplacé de {time}</translation></message>
<message><source>in {time}</source><translation>entrée {time}</translation></message>
<message><source>out {time}</source><translation>sortie {time}</translation></message>
<message><source>Resolved</source><translation>Résolu</translation></message>
<message><source>{aspect} changed</source><translation>changement de {aspect}</translation></message>
<message><source>{aspect}: {old} → {new}</source><translation>{aspect} : {old} → {new}</translation></message>
<message><source>none</source><translation>aucun</translation></message>
<message><source>formatting</source><translation>mise en forme</translation></message>
<message><source>position</source><translation>position</translation></message>
<message><source>speaker</source><translation>locuteur</translation></message>
<message><source>marking</source><translation>marquage</translation></message>
<message><source>bottom</source><translation>bas</translation></message>
<message><source>middle</source><translation>milieu</translation></message>
<message><source>top</source><translation>haut</translation></message>
<message><source>left</source><translation>gauche</translation></message>
<message><source>right</source><translation>droite</translation></message>
<message><source>italic</source><translation>italique</translation></message>
<message><source>bold</source><translation>gras</translation></message>
<message><source>underline</source><translation>souligné</translation></message>
<message><source>on screen</source><translation>à l’écran</translation></message>
<message><source>off screen</source><translation>hors champ</translation></message>
<message><source>narrator</source><translation>narrateur</translation></message>
<message><source>sound</source><translation>bruit</translation></message>
<message><source>music</source><translation>musique</translation></message>
<message><source>(draft)</source><translation>(brouillon)</translation></message>
<message><source>(unsure)</source><translation>(incertain)</translation></message>
<message><source>Bold</source><translation>Gras</translation></message>
<message><source>Caption Style</source><translation>Style des sous-titres</translation></message>
<message><source>Caption Style…</source><translation>Style des sous-titres…</translation></message>
<message><source>The preview and a burnt-in video both look like this.</source><translation>L’aperçu et la vidéo incrustée ont tous deux cet aspect.</translation></message>
<message><source>Broadcast</source><translation>Télévision</translation></message>
<message><source>Cinema</source><translation>Cinéma</translation></message>
<message><source>Vertical video</source><translation>Vidéo verticale</translation></message>
<message><source>Font</source><translation>Police</translation></message>
<message><source>Size</source><translation>Taille</translation></message>
<message><source>Edge</source><translation>Bord</translation></message>
<message><source>Outline</source><translation>Contour</translation></message>
<message><source>Box</source><translation>Bandeau</translation></message>
<message><source>Above the bottom</source><translation>Distance du bas</translation></message>
<message><source>Highlight each word</source><translation>Surligner chaque mot</translation></message>
<message><source>Off</source><translation>Non</translation></message>
<message><source>Line length</source><translation>Longueur des lignes</translation></message>
<message><source>Set the guide to this line length</source><translation>Régler le guide sur cette longueur</translation></message>
<message><source>Sample</source><translation>Exemple</translation></message>
<message><source> % of the height</source><translation> % de la hauteur</translation></message>
<message numerus="yes"><source>A line holds about %n character(s).</source><translation><numerusform>Une ligne contient environ %n caractère.</numerusform><numerusform>Une ligne contient environ %n caractères.</numerusform></translation></message>
<message><source>Captions look like this.</source><translation>Les sous-titres ont cet aspect.</translation></message>
<message><source>This video is vertical. Lines of {length} characters fit it.</source><translation>Cette vidéo est verticale. Des lignes de {length} caractères y tiennent.</translation></message>
<message><source>Use {length}</source><translation>Passer à {length}</translation></message>
<message><source>Rename Speaker</source><translation>Renommer le locuteur</translation></message>
<message><source>Merge Speakers</source><translation>Fusionner des locuteurs</translation></message>
<message><source>Give to {speaker}</source><translation>Attribuer à {speaker}</translation></message>
<message><source>Speaker {number}</source><translation>Locuteur {number}</translation></message>
<message><source>Give To</source><translation>Attribuer à</translation></message>
<message><source>Play this voice</source><translation>Écouter cette voix</translation></message>
<message><source>Merge with another speaker</source><translation>Fusionner avec un autre locuteur</translation></message>
<message><source>Off screen</source><translation>Hors champ</translation></message>
<message><source>Merge into {speaker}</source><translation>Fusionner avec {speaker}</translation></message>
<message><source>A speaker’s number is the key that gives them the selected cues.</source><translation>Le numéro d’un locuteur est la touche qui lui attribue les sous-titres sélectionnés.</translation></message>
<message><source>No change of speaker is unsure.</source><translation>Aucun changement de locuteur n’est incertain.</translation></message>
<message><source>Next Unsure Change of Speaker</source><translation>Changement de locuteur incertain suivant</translation></message>
<message><source>Name the Speakers</source><translation>Nommer les locuteurs</translation></message>
<message numerus="yes"><source>%n voice(s) with no name, and so no label.</source><translation><numerusform>%n voix sans nom, donc sans étiquette.</numerusform><numerusform>%n voix sans nom, donc sans étiquette.</numerusform></translation></message>
<message><source>Speaker’s label</source><translation>Étiquette du locuteur</translation></message>
<message><source>Again after</source><translation>De nouveau après</translation></message>
<message><source>A dash at each change of speaker</source><translation>Un tiret à chaque changement de locuteur</translation></message>
<message><source>Model</source><translation>Modèle</translation></message>
<message><source>Its sentences are matched to the source’s and shared among the cues. No word is changed.</source><translation>Ses phrases sont alignées sur celles de la source, puis réparties entre les sous-titres. Aucun mot n’est changé.</translation></message>
<message><source>Lay a Translation</source><translation>Répartir une traduction</translation></message>
<message><source>Lay a Translation…</source><translation>Répartir une traduction…</translation></message>
<message><source>Copy the Source’s Sentences</source><translation>Copier les phrases de la source</translation></message>
<message><source>Translation</source><translation>Traduction</translation></message>
<message><source>Paste the whole translation here.</source><translation>Collez ici toute la traduction.</translation></message>
<message><source>The model runs on this computer, and one given by name is downloaded once. It fills the empty cues, which stay marked until you pass them.</source><translation>Le moteur tourne sur cet ordinateur ; désigné par son nom, il est téléchargé une fois. Il remplit les sous-titres vides, qui restent signalés jusqu’à ce que vous les validiez.</translation></message>
<message><source>Machine Draft</source><translation>Ébauche automatique</translation></message>
<message><source>Machine Draft…</source><translation>Ébauche automatique…</translation></message>
<message><source>A folder, or a name such as {name}</source><translation>Un dossier, ou un nom tel que {name}</translation></message>
<message><source>Give a model’s folder, or its whole name on Hugging Face.</source><translation>Indiquez le dossier d’un modèle, ou son nom complet sur Hugging Face.</translation></message>
<message><source>Export the Source as Sentences…</source><translation>Exporter la source en phrases…</translation></message>
<message><source>sentences</source><translation>phrases</translation></message>
<message numerus="yes"><source>Kept %n cue(s) that a person had written or passed.</source><translation><numerusform>%n sous-titre écrit ou validé par une personne est conservé.</numerusform><numerusform>%n sous-titres écrits ou validés par une personne sont conservés.</numerusform></translation></message>
<message><source>Reading both texts</source><translation>Lecture des deux textes</translation></message>
<message><source>Translating</source><translation>Traduction en cours</translation></message>
<message><source>A language, or its two letters</source><translation>Une langue, ou ses deux lettres</translation></message>
<message><source>To translate</source><translation>À traduire</translation></message>
<message><source>Models</source><translation>Modèles</translation></message>
<message><source>Where the guide asks, or there is no transcript</source><translation>Si la charte le demande, ou sans transcription</translation></message>
<message><source>Always</source><translation>Toujours</translation></message>
<message><source>Never</source><translation>Jamais</translation></message>
<message numerus="yes"><source>Always, as %n voice(s)</source><translation><numerusform>Toujours, avec %n voix</numerusform><numerusform>Toujours, avec %n voix</numerusform></translation></message>
<message><source>Generate finds who speaks from the sound. If it counts the voices wrong, give their number.</source><translation>Générer reconnaît qui parle d’après le son. Si les voix sont mal comptées, indiquez leur nombre.</translation></message>
<message><source>Voices</source><translation>Voix</translation></message>
<message><source>Voices…</source><translation>Voix…</translation></message>
<message><source>Tell voices apart</source><translation>Distinguer les voix</translation></message>
<message><source>Generate will go by your choice of voices.</source><translation>Générer suivra votre choix de voix.</translation></message>
<message><source>Voices were not told apart, since their model could not be loaded.</source><translation>Les voix n’ont pas été distinguées, car leur modèle n’a pas pu être chargé.</translation></message>
<message><source>More</source><translation>Plus</translation></message>
<message><source>More panels</source><translation>Autres panneaux</translation></message>
<message><source>Picture</source><translation>Image</translation></message>
<message><source>Reset the Panes</source><translation>Réinitialiser les volets</translation></message>
<message><source>Middle</source><translation>Milieu</translation></message>
<message><source>Afrikaans</source><translation>Afrikaans</translation></message>
<message><source>Albanian</source><translation>Albanais</translation></message>
<message><source>Amharic</source><translation>Amharique</translation></message>
<message><source>Armenian</source><translation>Arménien</translation></message>
<message><source>Assamese</source><translation>Assamais</translation></message>
<message><source>Azerbaijani</source><translation>Azéri</translation></message>
<message><source>Bashkir</source><translation>Bachkir</translation></message>
<message><source>Basque</source><translation>Basque</translation></message>
<message><source>Belarusian</source><translation>Biélorusse</translation></message>
<message><source>Bengali</source><translation>Bengali</translation></message>
<message><source>Bosnian</source><translation>Bosniaque</translation></message>
<message><source>Breton</source><translation>Breton</translation></message>
<message><source>Bulgarian</source><translation>Bulgare</translation></message>
<message><source>Burmese</source><translation>Birman</translation></message>
<message><source>Catalan</source><translation>Catalan</translation></message>
<message><source>Croatian</source><translation>Croate</translation></message>
<message><source>Czech</source><translation>Tchèque</translation></message>
<message><source>Danish</source><translation>Danois</translation></message>
<message><source>Estonian</source><translation>Estonien</translation></message>
<message><source>Faroese</source><translation>Féroïen</translation></message>
<message><source>Finnish</source><translation>Finnois</translation></message>
<message><source>Galician</source><translation>Galicien</translation></message>
<message><source>Georgian</source><translation>Géorgien</translation></message>
<message><source>Greek</source><translation>Grec</translation></message>
<message><source>Gujarati</source><translation>Goudjarati</translation></message>
<message><source>Haitian Creole</source><translation>Créole haïtien</translation></message>
<message><source>Hausa</source><translation>Haoussa</translation></message>
<message><source>Hawaiian</source><translation>Hawaïen</translation></message>
<message><source>Hindi</source><translation>Hindi</translation></message>
<message><source>Hungarian</source><translation>Hongrois</translation></message>
<message><source>Icelandic</source><translation>Islandais</translation></message>
<message><source>Indonesian</source><translation>Indonésien</translation></message>
<message><source>Javanese</source><translation>Javanais</translation></message>
<message><source>Kannada</source><translation>Kannada</translation></message>
<message><source>Kazakh</source><translation>Kazakh</translation></message>
<message><source>Khmer</source><translation>Khmer</translation></message>
<message><source>Korean</source><translation>Coréen</translation></message>
<message><source>Lao</source><translation>Lao</translation></message>
<message><source>Latin</source><translation>Latin</translation></message>
<message><source>Latvian</source><translation>Letton</translation></message>
<message><source>Lingala</source><translation>Lingala</translation></message>
<message><source>Lithuanian</source><translation>Lituanien</translation></message>
<message><source>Luxembourgish</source><translation>Luxembourgeois</translation></message>
<message><source>Macedonian</source><translation>Macédonien</translation></message>
<message><source>Malagasy</source><translation>Malgache</translation></message>
<message><source>Malay</source><translation>Malais</translation></message>
<message><source>Malayalam</source><translation>Malayalam</translation></message>
<message><source>Maltese</source><translation>Maltais</translation></message>
<message><source>Maori</source><translation>Maori</translation></message>
<message><source>Marathi</source><translation>Marathi</translation></message>
<message><source>Mongolian</source><translation>Mongol</translation></message>
<message><source>Nepali</source><translation>Népalais</translation></message>
<message><source>Norwegian</source><translation>Norvégien</translation></message>
<message><source>Norwegian Nynorsk</source><translation>Norvégien nynorsk</translation></message>
<message><source>Occitan</source><translation>Occitan</translation></message>
<message><source>Pashto</source><translation>Pachto</translation></message>
<message><source>Persian</source><translation>Persan</translation></message>
<message><source>Polish</source><translation>Polonais</translation></message>
<message><source>Punjabi</source><translation>Pendjabi</translation></message>
<message><source>Russian</source><translation>Russe</translation></message>
<message><source>Sanskrit</source><translation>Sanskrit</translation></message>
<message><source>Serbian</source><translation>Serbe</translation></message>
<message><source>Shona</source><translation>Shona</translation></message>
<message><source>Sindhi</source><translation>Sindhi</translation></message>
<message><source>Sinhala</source><translation>Cingalais</translation></message>
<message><source>Slovak</source><translation>Slovaque</translation></message>
<message><source>Slovenian</source><translation>Slovène</translation></message>
<message><source>Somali</source><translation>Somali</translation></message>
<message><source>Sundanese</source><translation>Soundanais</translation></message>
<message><source>Swahili</source><translation>Swahili</translation></message>
<message><source>Swedish</source><translation>Suédois</translation></message>
<message><source>Tagalog</source><translation>Tagalog</translation></message>
<message><source>Tajik</source><translation>Tadjik</translation></message>
<message><source>Tamil</source><translation>Tamoul</translation></message>
<message><source>Tatar</source><translation>Tatar</translation></message>
<message><source>Telugu</source><translation>Télougou</translation></message>
<message><source>Tibetan</source><translation>Tibétain</translation></message>
<message><source>Turkish</source><translation>Turc</translation></message>
<message><source>Turkmen</source><translation>Turkmène</translation></message>
<message><source>Ukrainian</source><translation>Ukrainien</translation></message>
<message><source>Urdu</source><translation>Ourdou</translation></message>
<message><source>Uzbek</source><translation>Ouzbek</translation></message>
<message><source>Vietnamese</source><translation>Vietnamien</translation></message>
<message><source>Welsh</source><translation>Gallois</translation></message>
<message><source>Yiddish</source><translation>Yiddish</translation></message>
<message><source>Yoruba</source><translation>Yoruba</translation></message>
<message><source>Write it as the guide does.</source><translation>Écrivez-le comme la charte le demande.</translation></message>
<message><source>Give it more time, or shorten it.</source><translation>Donnez-lui plus de temps, ou raccourcissez-le.</translation></message>
<message><source>Move the break.</source><translation>Déplacez la coupure.</translation></message>
<message><source>Choose another in Text ▸ Colour.</source><translation>Choisissez-en une autre dans Texte ▸ Couleur.</translation></message>
<message><source>See whether its italics and colours are as they should be.</source><translation>Vérifiez ses italiques et ses couleurs.</translation></message>
<message><source>Compare it with its source.</source><translation>Comparez-le à sa source.</translation></message>
<message><source>Its times are the template’s: change them there, or free them.</source><translation>Ses temps sont ceux du modèle : changez-les là, ou libérez-les.</translation></message>
<message><source>Shorten it. Its times are the template’s.</source><translation>Raccourcissez-le. Ses temps sont ceux du modèle.</translation></message>
<message><source>Locked, so Fix leaves it alone.</source><translation>Verrouillé : Corriger n’y touche pas.</translation></message>
<message><source>Fix has a repair.</source><translation>Corriger a une solution.</translation></message>
<message><source>Save the changes to the project {name}?</source><translation>Enregistrer les modifications du projet {name} ?</translation></message>
<message><source>Save your work on {name} in a new Subtool project?</source><translation>Enregistrer votre travail sur {name} dans un nouveau projet Subtool ?</translation></message>
<message><source>Saving</source><translation>Enregistrement</translation></message>
<message><source>{language} has no spelling dictionary here yet.</source><translation>{language} : aucun dictionnaire n’est encore installé.</translation></message>
<message><source>Install your system’s (look for the package hunspell-{code}), or add one.</source><translation>Installez celui du système (cherchez le paquet hunspell-{code}), ou ajoutez-en un.</translation></message>
<message><source>To add one, get its .aff and .dic files from github.com/LibreOffice/dictionaries, put them in {folder}, and check again.</source><translation>Pour en ajouter un, prenez ses fichiers .aff et .dic sur github.com/LibreOffice/dictionaries, mettez-les dans {folder}, et relancez la vérification.</translation></message>
<message><source>Open the Folder</source><translation>Ouvrir le dossier</translation></message>
<message><source>Stored analyses of recordings</source><translation>Analyses gardées des enregistrements</translation></message>
<message><source>Empty</source><translation>Vider</translation></message>
<message><source>Speech recognition</source><translation>Reconnaissance vocale</translation></message>
<message><source>Language of the window</source><translation>Langue de la fenêtre</translation></message>
<message><source>Text size</source><translation>Taille du texte</translation></message>
<message><source>These two apply from the next time that Subtool starts.</source><translation>Ces deux choix s’appliquent au prochain démarrage de Subtool.</translation></message>
<message><source>Find the shot changes of each video</source><translation>Chercher les changements de plan de chaque vidéo</translation></message>
<message><source>The processor</source><translation>Le processeur</translation></message>
<message><source>An NVIDIA graphics card</source><translation>Une carte graphique NVIDIA</translation></message>
<message><source>Apple’s graphics</source><translation>La puce graphique d’Apple</translation></message>
<message><source>Run them on</source><translation>Les exécuter sur</translation></message>
<message><source>Download them to</source><translation>Les télécharger dans</translation></message>
<message><source>The usual folder</source><translation>Le dossier habituel</translation></message>
<message><source>Load them in advance, so that Fix answers at once</source><translation>Les charger d’avance, pour que Corriger réponde aussitôt</translation></message>
<message><source>Your Own Models</source><translation>Vos propres modèles</translation></message>
<message><source>For cutting words</source><translation>Pour couper des mots</translation></message>
<message><source>For rewording</source><translation>Pour reformuler</translation></message>
<message><source>Subtool’s own</source><translation>Celui de Subtool</translation></message>
<message><source>For timing words</source><translation>Pour caler les mots</translation></message>
<message><source>For trying other breaks</source><translation>Pour d’autres découpages</translation></message>
<message><source>The last is used only where Programme Settings has a language model choose the breaks.</source><translation>Le dernier ne sert que si les réglages du programme confient le découpage à un modèle de langue.</translation></message>
<message><source>Breaks are chosen by</source><translation>Découpage choisi par</translation></message>
<message><source>Or by a model that you trained</source><translation>Ou par un modèle entraîné</translation></message>
<message><source>Subtool’s own model</source><translation>Le modèle de Subtool</translation></message>
<message><source>A language model, at likely and written punctuation</source><translation>Un modèle de langue, à la ponctuation probable ou écrite</translation></message>
<message><source>A language model, at likely punctuation</source><translation>Un modèle de langue, à la ponctuation probable</translation></message>
<message><source>A language model, with the last word hidden</source><translation>Un modèle de langue, le dernier mot masqué</translation></message>
<message><source>A language model, by how each part reads</source><translation>Un modèle de langue, selon la fluidité de chaque partie</translation></message>
<message><source>Counting characters</source><translation>Le nombre de caractères</translation></message>
<message><source>Editor</source><translation>Éditeur</translation></message>
<message><source>Nothing is open</source><translation>Rien n’est ouvert</translation></message>
<message><source>There are no cues yet</source><translation>Il n’y a pas encore de sous-titres</translation></message>
<message><source>No video or audio is open</source><translation>Aucune vidéo ni aucun son n’est ouvert</translation></message>
<message><source>This track is a translation</source><translation>Cette piste est une traduction</translation></message>
<message><source>Another job is running</source><translation>Une autre tâche est en cours</translation></message>
<message><source>There are no comments</source><translation>Il n’y a pas de commentaires</translation></message>
<message><source>Choose a comment in the Comments panel</source><translation>Choisissez un commentaire dans leur panneau</translation></message>
<message><source>Resolve or Reopen</source><translation>Résoudre ou rouvrir</translation></message>
<message><source>There is nothing to undo</source><translation>Il n’y a rien à annuler</translation></message>
<message><source>Nothing has been undone</source><translation>Rien n’a été annulé</translation></message>
<message><source>Open a recording or a transcript first</source><translation>Ouvrez d’abord un enregistrement ou une transcription</translation></message>
<message><source>No job is running</source><translation>Aucune tâche n’est en cours</translation></message>
<message><source>No speech is known to be missing</source><translation>Aucune parole manquante n’est connue</translation></message>
<message><source>All of the transcript is speech</source><translation>Toute la transcription est de la parole</translation></message>
<message><source>The recording has one audio track</source><translation>L’enregistrement n’a qu’une piste audio</translation></message>
<message><source>The sound has one channel</source><translation>Le son n’a qu’un canal</translation></message>
<message><source>The recording holds no subtitles</source><translation>L’enregistrement ne contient pas de sous-titres</translation></message>
<message><source>Start Review Changes first</source><translation>Lancez d’abord la relecture</translation></message>
<message><source>This cue has nothing to approve</source><translation>Ce sous-titre n’a rien à approuver</translation></message>
<message><source>This cue has no speaker: use Give To</source><translation>Ce sous-titre n’a pas de locuteur : attribuez-le</translation></message>
<message><source>The guide has no rule for shot changes</source><translation>La charte n’a pas de règle pour les plans</translation></message>
<message><source>No shot changes are known</source><translation>Aucun changement de plan n’est connu</translation></message>
<message><source>There are not so many speakers</source><translation>Il n’y a pas tant de locuteurs</translation></message>
<message><source>No speakers are known: use Give To</source><translation>Aucun locuteur n’est connu : attribuez un sous-titre</translation></message>
<message><source>The two versions are the same</source><translation>Les deux versions sont identiques</translation></message>
<message><source>Use Compare With first</source><translation>Comparez d’abord avec un fichier</translation></message>
<message><source>There are no cues with text yet</source><translation>Aucun sous-titre n’a encore de texte</translation></message>
<message><source>Nothing has been re-synced yet</source><translation>Rien n’a encore été recalé</translation></message>
<message><source>This track is not a translation</source><translation>Cette piste n’est pas une traduction</translation></message>
<message><source>There is only one track</source><translation>Il n’y a qu’une piste</translation></message>
<message><source>This Comment</source><translation>Ce commentaire</translation></message>
<message><source>Leave these empty to use Subtool’s own.</source><translation>Laissez ces champs vides pour garder ceux de Subtool.</translation></message>
<message><source>On screen at the playhead.</source><translation>À l’écran à la tête de lecture.</translation></message>
<message><source>Reworded.</source><translation>Reformulé.</translation></message>
<message><source>It has a comment.</source><translation>Il a un commentaire.</translation></message>
<message><source>Locked.</source><translation>Verrouillé.</translation></message>
<message><source>A draft that nobody has passed.</source><translation>Une ébauche que personne n’a validée.</translation></message>
<message><source>Unsure: a person should look at it.</source><translation>Incertain : quelqu’un doit le regarder.</translation></message>
<message><source>Not at the foot of the picture.</source><translation>Ailleurs qu’au bas de l’image.</translation></message>
<message><source>No sound to review is here</source><translation>Il n’y a pas ici de son à vérifier</translation></message>
<message><source>Sounds</source><translation>Sons</translation></message>
<message><source>Sound Label</source><translation>Indication sonore</translation></message>
<message><source>Labels</source><translation>Indications</translation></message>
<message><source>Type part of a label, or your own words</source><translation>Tapez une partie d’une indication, ou vos propres mots</translation></message>
<message><source>Label Music and Sounds</source><translation>Indiquer la musique et les sons</translation></message>
<message><source>Choose a Label…</source><translation>Choisir une indication…</translation></message>
<message><source>Next Sound to Review</source><translation>Son suivant à vérifier</translation></message>
<message><source>Accept</source><translation>Accepter</translation></message>
<message><source>No Label Here</source><translation>Pas d’indication ici</translation></message>
<message><source>Accept All Labels</source><translation>Accepter toutes les indications</translation></message>
<message><source>Make Plain Subtitles</source><translation>Convertir en sous-titres ordinaires</translation></message>
<message numerus="yes"><source>%n sound(s) to review.</source><translation><numerusform>%n son à vérifier.</numerusform><numerusform>%n sons à vérifier.</numerusform></translation></message>
<message><source>Review</source><translation>Vérifier</translation></message>
<message numerus="yes"><source>%n sound(s) to review: see Captions ▸ Sounds.</source><translation><numerusform>%n son à vérifier : voir Sous-titres ▸ Sons.</numerusform><numerusform>%n sons à vérifier : voir Sous-titres ▸ Sons.</numerusform></translation></message>
<message><source>No sound was found that needs a label.</source><translation>Aucun son ne demande d’indication.</translation></message>
<message><source>No sound is left to review.</source><translation>Il ne reste aucun son à vérifier.</translation></message>
<message><source>Proposed: {label}</source><translation>Proposition : {label}</translation></message>
<message><source>Nothing is written here. Perhaps: {label}</source><translation>Rien n’est écrit ici. Peut-être : {label}</translation></message>
<message><source>Write It</source><translation>L’écrire</translation></message>
<message><source>Nothing is written for this sound.</source><translation>Rien n’est écrit pour ce son.</translation></message>
<message><source>{accept_sound} accepts, {sound_label} chooses another, {dismiss_sound} leaves none.</source><translation>{accept_sound} accepte, {sound_label} en choisit une autre, {dismiss_sound} n’en laisse aucune.</translation></message>
<message numerus="yes"><source>%n label(s) accepted.</source><translation><numerusform>%n indication acceptée.</numerusform><numerusform>%n indications acceptées.</numerusform></translation></message>
<message numerus="yes"><source>%n sound cue(s) removed.</source><translation><numerusform>%n indication sonore supprimée.</numerusform><numerusform>%n indications sonores supprimées.</numerusform></translation></message>
<message><source>Speakers have no labels or colours now.</source><translation>Les locuteurs n’ont plus ni nom ni couleur.</translation></message>
<message><source>Proposed from the sound, and not yet accepted</source><translation>Proposé d’après le son, pas encore accepté</translation></message>
<message><source>Listening for sounds</source><translation>Écoute des sons</translation></message>
<message><source>Other ({code})</source><translation>Autre ({code})</translation></message>
<message><source>A sound that may need a label.</source><translation>Un son qui demande peut-être une indication.</translation></message>
<message><source>The text reads as {found}, but was laid as {language}. Undo, or change the language.</source><translation>Langue du texte : {found}. Langue de la piste : {language}. Annulez, ou changez de langue.</translation></message>
<message><source>Other exports</source><translation>Autres exports</translation></message>
<message><source>Closed captions</source><translation>Sourds et malentendants</translation></message>
<message><source>The words were recognised: proofread them.</source><translation>Texte reconnu automatiquement : relisez-le.</translation></message>
<message><source>Transcribe the First</source><translation>Transcrire le premier</translation></message>
<message><source>Transcribe It</source><translation>Le transcrire</translation></message>
</context>
</TS>
