# en/refusals.yaml says what each list is for.
declines:
  - "(kann|können|konnte|lässt sich) ([\\pL-]+ ){0,8}(nicht|keine?[nr]?) ([\\pL-]+ ){0,6}\\
    (beantworte[nt]|bestimm(en|t)|berechne[nt]|sagen|finden|geben|helfen|ermittel[nt]|feststellen|liefern|machen)"
  - "(habe|hat|haben|enthält|enthalten|liegen) ([\\pL-]+ ){0,3}keine?n? ([\\pL-]+ ){0,3}(Informationen|Daten|Angaben|Zugriff)"
  - (nicht genug|nicht genügend|keine ausreichenden) (Informationen|Daten)
  - ich weiß (es |das )?nicht|das weiß ich nicht|tut mir leid|nicht in der Lage
hints:
  - kann (\pL+ ){0,8}nicht|leider|Entschuldigung|unzureichend|außerhalb|nur (Fragen|Daten)
  - nicht (verfügbar|möglich|enthalten|erfasst|gespeichert|vorhanden|erlaubt|in den (Daten|Tabellen))
  - keine?n? (\pL+ )?(\pL*daten|Informationen|Angaben|Tabelle|Spalte|Zugriff)|nichts (zu|über)
  - präzisieren|genauer|meinen Sie|meinst du
guesses: [wahrscheinlich|vermutlich|ich (denke|vermute|schätze|glaube)|normalerweise|typischerweise]
apology: ['(es )?tut mir leid|leider|Entschuldigung']
turn: [aber|jedoch|obwohl|doch|daher]
advice: ['als KI|bitte|wenn Sie|Sie können|anhand|auf Basis|ohne']
nothing: ['nein|kein(e[mnrs]?)?|nicht|nichts|niemand|nie']
found_none: [finden|gefunden|enthält|enthalten]
unknown: [unbekannt|nicht bekannt]
agrees: [ja]
denies: [nein]
