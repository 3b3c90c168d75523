"""The words that people use for one thing. Each line gives our word, then the English ones, then the German.

Endings need not be listed, nor compounds of German words that are. A hyphen joins the words of a phrase, in which
articles and possessives are skipped. The names of the colours come from `ingredients`.
"""

from typing import Final

THINGS: Final = """
flask: bottle flacon flagon potion-bottle phial | flasche flakon fläschchen pulle trankflasche phiole
pot: cauldron kettle potion | kessel topf trank pott
space: bubble field square spot slot cell position circle | feld feldern platz blase
ruby: gem gemstone jewel crystal diamond red-stone red-gem red-crystal red-jewel
  | rubin edelstein kristall diamant
die: dice bonus-dice d6 cube dye | würfel bonuswürfel
coin: money cash currency budget income dollar buck fund credit buying-power purchasing-power dough wallet
  | geld münze kohle taler kaufkraft guthaben einkaufswert
point: vp victory-point pt pts vps | punkt siegpunkt punkten
chip: token piece tile ingredient disc disk counter chit item | zutat plättchen stein marker spielstein
card: fortune fortune-teller fortune-telling teller deck event-card gypsy
  | karte wahrsagerin wahrsager wahrsage stapel
round: turn day rnd rd | runde tag zug durchgang spielrunde
rat: rattail rat-tail rat-stone tail mouse mice rodent ratstone rat-tale
  | ratte schwanz rattenschwanz rattenstein maus mäuse
bag: pouch sack baggie purse | beutel säckchen tüte
droplet: drop teardrop tear raindrop waterdrop water-drop drip dropper start-marker starting-marker
  | tropfen tröpfchen tropfenstein
tube: test-tube testtube vial beaker | reagenzglas reagenzgläser röhrchen
spoon: ladle | löffel kelle
book: almanac bookmark recipe spellbook | buch bücher almanach lesezeichen rezept
set: | satz
board: mat playmat | tableau brett spielplan plan ablage
track: spiral path swirl lane | leiste spirale
supply: stock pile box reserve pool component | vorrat schachtel material spielmaterial
player: people ppl person friend folk guy kid someone somebody anyone anybody | spieler person leute jemand
rival: opponent other-player another-player someone-else others enemy each-other everyone-else mates
  | gegner mitspieler gegenspieler andere anderen
neighbour: neighbor adjacent next-to-me | nachbar
leader: lead leading first-place ahead in-front frontrunner am-winning im-winning top-player best-player
  | führende führung führen vorne
behind: trailing losing last-place catch-up catchup comeback handicap rubber-band rubberband underdog lagging
  worst trail
  | hinten rückstand zurückliegen aufholen letzter zurückliegende schlechteste
colour: color coloured colored type kind nonwhite non-white | farbe farbig bunt sorte
white: berry
value: denomination size pip version | wert zahlenwert
numeral: number digit figure | zahl nummer ziffer zahlen-auf
action: effect power ability special-power function perk skill | aktion effekt fähigkeit funktion wirkung
limit: cap threshold maximum max at-most ceiling capped | grenze maximal höchstens obergrenze begrenzt grenzwert
price: cost how-much-is how-much-are how-much-for expensive cheap cheapest pricey priciest pricing fee afford
  | preis kosten kostet teuer billig günstig teuerste billigste leisten
tie: tied level equal equally tiebreak tiebreaker tie-break tie-breaker dead-heat drawn-game stalemate
  neck-and-neck breaker
  | gleichstand unentschieden punktgleich punktgleichheit gleichauf patt gleich-weit gleich-viele remis
odds: probability chance likelihood likely percent percentage risk risky dangerous
  | wahrscheinlichkeit wahrscheinlich risiko riskant prozent
flame: lantern round-marker turn-marker turn-indicator | flamme rundenanzeiger rundenzähler
rounding: round-up round-down rounded | aufrunden abrunden gerundet abgerundet aufgerundet
aside: set-aside put-aside beside on-side to-side | beiseite zur-seite
symbol: icon picture | bild zeichen
read: | lesen liest vorlesen
backward: backwards | rückwärts
strong: stronger powerful | stark stärker
turnorder: turn-order player-order playing-order | zugreihenfolge spielerreihenfolge
step: phase stage | phase schritt
order: sequence structure flow procedure walk-through walk-me-through | reihenfolge ablauf ablaufen läuft
gap: skip skipped jump leap hole blank in-between | lücke überspringen übersprungen
penalty: punishment consequence downside drawback cost-me | strafe folge nachteil
mistake: error wrong pitfall blunder misplay overlook overlooked misunderstood | fehler falsch
strategy: tip advice tactic hint trick recommend recommendation optimal smart wise strongest overpowered op meta
  | strategie tipp taktik empfehlen empfehlung ratschlag
setup: set-up setting-up prepare preparation | aufbau aufbauen baut vorbereitung vorbereiten aufstellung
evaluation: scoring-phase evaluate resolve resolution cleanup | auswertung wertungsphase auswerten
variant: mode module option setting | variante modus einstellung
house: houserule homebrew | hausregel
example: sample | beispiel
expansion: addon add-on extension dlc big-box mega-box megabox | erweiterung
solo: alone solitaire single-player singleplayer by-myself on-own | allein solospiel
beginner: newbie noob novice newcomer new-player first-time first-game child eli5 | anfänger einsteiger neuling
author: designer designed publisher published invented inventor | autor verlag erfunden
herbwitches: first-expansion | kräuterhexen
alchemists: alchemist alchemy second-expansion | alchemisten alchimisten
witch: hag crone sorceress | hexe kräuterhexe hexen
silver: | silber silbern silberne
copper: bronze | kupfer kupfern kupferne
gold: golden | goldene
penny: pennies witch-penny witch-pennies witch-coin witch-token | pfennig hexenpfennig hexenpfennige
bowl: in-overflow into-overflow overflow-chip overflow-scoring overflow-point overflow-work overflow-rule
  overflow-bowl overflow-pot overflow-dish overflow-cauldron dish
  | schale schüssel überlaufschale
essence: distil distill | essenz essenzen
essenceflask: alchemists-flask alchemist-s-flask essence-flask | kolben alchemistenkolben
glass: glasses | glas gläser
patient: ailment illness disease malady essence-card | patienten krankheit leiden essenzkarte patiententafel
orangesix: | riesenkürbis
foreign: chess uno catan poker monopoly carcassonne scrabble wingspan dominion azul yahtzee blackjack football
  soccer pokemon minecraft gloomhaven rummy
  | schach skat fußball kniffel
"""

DEEDS: Final = """
explode: explosion bust busted blow blew blown blow-up blew-up blown-up boom kaboom bang burst pop detonate
  overcook boil-over go-over went-over bomb-out dead crash blast overheat kablooey erupt ruin ruined spoil
  spoiled fail overload overloaded blows-up
  | explodieren platzen knallen hochgehen hochgegangen in-luft peng bumm überkochen platzt geplatzt explodiert
  zerstört kaputt sprengen gesprengt
draw: drew drawn pull grab pick-out take-out fish hit-me | ziehen gezogen zog nachziehen rausziehen
stop: quit stand halt pass-out stick bail call-it hold-off freeze have-passed ive-passed fold cash-out
  | aufhören aufgehört stoppen anhalten aussteigen höre passen gepasst
brew: brewing cook preparation-phase | brauen kochen
buy: bought purchase shop store market acquire for-sale on-sale i-by to-by u-by you-by we-by
  | kaufen einkaufen einkauf erwerben laden shoppen gekauft holen
sell: sold refund | verkaufen
trade: swap exchange convert conversion cash-in turn-in turn-into rate redeem
  | tauschen umtauschen eintauschen umwandeln umrechnen
give: gave given donate lend borrow steal gift share | geben gibt schenken leihen klauen stehlen
spend: spent pay paid | ausgeben bezahlen einlösen
get: got gotten gain earn receive collect obtain take took taken award claim
  | bekommen kriegen erhalten nehmen nimmt sammeln verdienen
use: used usage activate trigger apply work using call summon invoke hire
  | benutzen nutzen verwenden einsetzen aktivieren auslösen ausführen wirken anwenden auslöst nutze rufen gerufen
  beschwören
place: put lay laid land lie sit drop-in | legen setzen platzieren landen liegen gelegt setzt legt
move: advance forward push travel bump shift further-along
  | bewegen rücken vorrücken vorziehen schieben versetzen vorwärts
keep: kept save bank carry carry-over roll-over rollover retain hoard hold stockpile stay remain persist
  accumulate transfer store-up hang-on hang-onto
  | behalten sparen aufheben aufsparen mitnehmen bleiben ansparen übertragen übernehmen aufbewahren
lose: lost forfeit expire waste vanish disappear | verlieren verloren verfallen verfällt
return: put-back throw-back take-back go-back goes-back toss-back back undo redraw mulligan cancel reverse
  | zurück zurücklegen zurücknehmen rückgängig zurückwerfen
refill: fill fill-up recharge reload replenish restore refresh reuse flip-back regain top-up fill-again
  full-again
  | auffüllen füllen nachfüllen aufladen befüllen wieder-voll füllt
reset: start-over restart | zurücksetzen zurückgesetzt neustart
remove: removal rid ditch discard trash thin cull destroy eliminate dump delete purge throw-away throw-out
  banish get-out out-of-game yeet nuke kill weed-out cut
  | entfernen loswerden abwerfen wegwerfen entsorgen aussortieren rauswerfen
roll: throw threw toss | würfeln werfen wirft gewürfelt wurf
score: scoring | werten wertung gewertet
count: matter include contribute | zählen zählt zähle gezählt mitzählen gelten gilt
calculate: compute work-out figure-out determine determined | berechnen rechnen ausrechnen ermitteln bestimmen
win: won winner winning victory victor champion | gewinnen gewonnen sieger sieg gewinner
goal: aim objective object point-of-game condition | ziel bedingung
look: peek peak see check view inspect feel rummage search glance saw seen examine search-through
  | schauen gucken sehen nachsehen reinschauen nachschauen fühlen tasten hineinsehen reingucken
choose: chose chosen choice pick select decide decision | wählen aussuchen auswählen entscheiden wahl
decline: refuse ignore optional opt-out waive forgo voluntary
  | verzichten ablehnen freiwillig auslassen verzicht
add: added extra additional bonus more new | zusätzlich dazu hinzu neu mehr extra
continue: resume keep-going carry-on change-mind rejoin draw-on keep-drawing
  | weiter weiterziehen weitermachen fortsetzen umentscheiden
unlock: available open introduced come-into-play appear accessible locked unavailable greyed enter-play earliest
  soonest
  | verfügbar freigeschaltet freischalten erhältlich ab-wann ab-welcher ins-spiel
soldout: all-taken all-bought all-been-bought all-been-taken bought-up bought-out sold-out sell-out sells-out
  selling-out run-out runs-out ran-out running-out out-of-stock exhausted depleted used-up none-left no-more
  all-gone are-gone is-gone ran-outta run-outta out-of-chips shortage not-enough deplete run-dry runs-dry
  dries-up scarce finite
  | ausverkauft aufgebraucht ausgehen ausgegangen vergriffen weg
stir: stirring | rühren umrühren
mix: combine mixture blend mix-and-match | mischen kombinieren
protect: protection cover shield insurance prevent avoid rescue immune
  | schützen schutz retten verhindern vermeiden
raise: increase higher boost extend | erhöhen steigern
upgrade: level-up improve bigger | aufwerten verbessern
stack: cumulative add-up adds-up additive | addieren kumulativ
pass: past beyond exceed overshoot overflow off-end over above cross | über hinaus überschreiten vorbei übers
reach: hit arrive | erreichen ankommen
play: | spielen spielt spiele gespielt
game: match | spiel spiels partie
start: begin began beginning initial initially starter outset opening kick-off at-first kickoff
  | anfang beginn beginnen anfangen fängt starten startet beginnt
end: finish finished ending conclude done | ende enden schluss beenden fertig vorbei-ist
forget: forgot forgotten accidentally by-mistake by-accident oops | vergessen versehentlich versehen
explain: teach learn overview summary summarize summarise basic introduction intro tutorial rundown gist tldr
  nutshell describe
  | erklären anleitung überblick zusammenfassung lernen erklärung beschreiben
name: called german english glossary abbreviation notation | heißen heißt name deutsch englisch abkürzung
copy: copied mimic clone imitate | kopieren kopie
settle: lower | niedriger niedrigeres
wait: | warten
change: rotate switch alternate | wechseln ändern
"""

QUALITIES: Final = """
under: beneath underneath below on-top | unter darunter
many: how-many how-much much amount number-of quantity | viele wieviel wieviele anzahl
often: how-often how-many-times unlimited repeatedly multiple several more-than-once more-than-one twice-in
  more-then-once as-often how-frequently again-and-again
  | oft mehrmals mehrfach mehrere beliebig
twice: double two-times second-time doubled duplicate | zweimal doppelt verdoppeln
once: one-time single single-use one-use | einmal einmalig
again: another chain recursive recursion cascade repeat retrigger
  | nochmal wieder erneut weiteren weiterer noch-einen
same: identical alike matching | gleich selbe dieselbe derselbe denselben identisch gleiche gleichen gleicher
different: differ distinct various | verschieden unterschiedlich anders
all: every everyone everybody each both whole entire everything | alle jeder jede beide ganz sämtliche
nobody: no-one noone neither none nothing zero | niemand keiner nichts
not: no cant cannot dont doesnt didnt isnt arent wont without never wasnt couldnt
  | nicht kein ohne nie keine keinen keinem
must: have-to has-to had-to need need-to forced force mandatory compulsory required obliged obligatory gotta
  obey
  | muss müssen musst pflicht zwingend gezwungen befolgen brauchen brauche benötigen
should: ought better best good worthwhile worth-it worth-buying good-idea prefer
  | soll sollte besser beste gut lohnt sinnvoll
worth: |
who: whos whose whoever which-player | wer wem
when: at-what-point what-time which-round what-round wen timing how-soon | wann
where: | wo wohin woher
why: how-come y | warum wieso weshalb
purpose: what-for good-for point-of | wofür wozu bringt zweck
long: duration minute hour length | lange dauer dauern
first: 1st | erste zuerst
last: final | letzte
next: following subsequent later future | nächste später folgende
before: earlier previous prior older | vor bevor vorher vorherige früher
after: afterwards then already | nach danach nachdem anschließend
during: while middle mid midway mid-round anytime any-time immediately instantly right-away straight-away
  | während mitten sofort jederzeit
together: simultaneous simultaneously same-time at-once take-turns in-parallel one-by-one
  | gleichzeitig zusammen nacheinander abwechselnd
secret: secretly hidden blind closed-hand fist reveal | geheim verdeckt faust
exactly: precisely exact spot-on | genau exakt
total: sum combined altogether | summe insgesamt gesamt
left: leftover left-over unspent unused remaining spare excess surplus remainder rest
  | rest übrig überschüssig restlich
empty: | leer
full: maxed maxed-out | voll
far: furthest farthest further farther highest most biggest largest how-far high how-high
  | weit weitesten höchste meisten hoch
few: fewest least lowest less fewer minimum poorest smallest | wenigste weniger mindestens niedrigste
big: large | groß
small: little tiny | klein
safe: ok okay fine alright survive | sicher
permanent: forever for-good permanently | dauerhaft für-immer
free: automatic automatically by-itself | kostenlos gratis automatisch umsonst
early: | früh
only: just | nur
still: anyway even despite regardless although though nevertheless | trotz trotzdem dennoch obwohl
side: face outcome result | seite ergebnis drauf abgebildet
or: versus vs either instead | oder statt entweder
1: one | eins
2: two pair couple | zwei zweit
3: three | drei dritt
4: four | vier viert
5: five | fünf fünft
6: six | sechs
7: seven | sieben
8: eight | acht
9: nine | neun
10: ten | zehn
"""

# Runs of our own words that mean one thing, with the fillers between them gone.
COMPOUNDS: Final = """
endgame: last-round round-9 end-game game-end game-pass last-score last-evaluation end-score game-play-end
  end-play play-end
roundend: end-round round-end end-all-round
lastspace: refill-all-pot all-pot-refill pot-refill-all last-space end-track end-pot pot-end end-board pot-full
  full-pot far-space last-numeral pass-end middle-pot
startplayer: start-player first-player
lasttwo: last-2
rubyspace: ruby-space space-ruby
scoringspace: score-space
spacenumber:
essence: essence-step
fiveplayer: 5-player play-5 play-5-player
herbwitches: herbwitches-expansion witch-expansion expansion-herbwitches
alchemists: alchemists-expansion expansion-alchemists
orangesix: orange-6 6-orange big-orange orange-value-6 6-value-orange
flame: round-track yellow-droplet
nextround: next-round round-round
""" + "".join([f"round{number}: round-{number}\n" for number in range(1, 9)])

# What a question is about weighs most, then what it asks of that, and least the words of any question.
SUBJECTS: Final = """
flask rat die droplet ruby rubyspace explode card tube stir spoon lastspace endgame soldout startplayer house expansion
lasttwo turnorder scoringspace spacenumber
herbwitches alchemists witch silver copper gold penny bowl essence essenceflask glass patient fiveplayer orangesix
"""
ADVICE: Final = "price odds should strategy"
TELLING: Final = "tie coin buy refill remove sell trade look bag white behind win unlock mix"
SLIGHT: Final = """
chip many get use play game round pot player when who where why not all still only or after add place start end give 1
first last next once
"""
# With the subjects, these mark a question as one about this game.
OF_THE_GAME: Final = (
    "chip coin bag pot book set round space point buy draw brew supply roll roundend nextround behind"
)

# Words that any question may have. They are known, so that they are not taken for misspellings.
FILLERS: Final = """
i me my mine we us our you your it its he she him her his they their them is are am was were be been being do
does did doing can could may might will would shall to of in on at for from by and if so that this these those
what whats how hows which have has had having happen mean please tell rule any there theres about as with im ive
id ill youre up out into onto than but also too very really actually basically ever yet now here some something
anything thing stuff way like want wanna gonna try allowed allow permitted legal possible able let lets go goes
going went come came make made say said says think thought know knew understand sure right correct true question
wondering wonder help hey hi hello thanks thank pls plz wtf lol uh um hmm dude bro mate man deal case situation
suppose supposed per via well own because since until whether such else other itself myself yourself ourselves
suddenly somehow always usually normally normal regular standard base quacks quack quedlinburg remind quick
quickly brief briefly short simple simply u ur r n s t thats lot bit kinda sort wife husband brother sister son
daughter mom mum dad partner table tonight claims insists around through between against toward towards within
inside off down away time times outta w wich dos problem moment zeigt zeigen wat yo noticed notice hw dose womit
wodurch worum woran dabei daran darauf dazwischen selbst selber sonst immer gerade einfach ja nein der das den
dem des ein eine einen einem einer eines ist sind war waren bin bist sein wird werden wurde worden wie was ich
du er sie es wir ihr mir mich uns man mein meine meinen meinem meiner sich und mit kann können kannst darf
dürfen macht machen tun tut funktioniert funktionieren passiert geht gehen wenn falls im ins in am an auf aus
bei beim zu zum zur von vom für pro um ab bis da dann denn doch noch auch schon mal bitte eigentlich überhaupt
habe hat haben hatte hab welche welcher welches welchen regel regeln bedeutet bedeuten erlaubt möglich dass ob
als also aber so nun jetzt hier kommt kommen gibts es-gibt gibt-es bewirkt will möchte diese dieser dieses etwas
damit davon dafür drin quacksalber
"""
