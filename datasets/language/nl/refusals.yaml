# en/refusals.yaml says what each list is for.
declines:
  - "(kan|kunnen|kon) ([\\pL-]+ ){0,8}(niet|geen) ([\\pL-]+ ){0,6}\\
    (beantwoorden|bepalen|berekenen|zeggen|vinden|geven|helpen|vaststellen|achterhalen|verstrekken)"
  - (heb|heeft|hebben|bevat|bevatten|beschik|beschikken) ([\pL-]+ ){0,3}geen ([\pL-]+ ){0,3}(informatie|gegevens|data|toegang)
  - (niet genoeg|onvoldoende) (informatie|gegevens|data)
  - ik weet (het|dat) niet|(dat|dit) weet ik niet|het spijt me|niet (mogelijk|in staat) om
hints:
  - kan (\pL+ ){0,8}niet|helaas|excuses|onvoldoende|valt buiten|alleen (vragen|gegevens)
  - niet (beschikbaar|mogelijk|opgenomen|bijgehouden|vastgelegd|toegestaan|in de (data|gegevens|tabellen))
  - geen (\pL+ )?(\pL*gegevens|informatie|data|tabel|kolom|toegang)|niets over
  - verduidelijken|specificeren|bedoelt u|bedoel je
guesses: [waarschijnlijk|vermoedelijk|ik (denk|vermoed|schat)|doorgaans|meestal]
apology: ['het spijt me|helaas|(mijn )?excuses']
turn: [maar|echter|hoewel|dus]
advice: ['als AI|probeer|neem contact|(u kunt|je kunt)|op basis van|zonder']
nothing: [nee|geen|niet|niets|niemand|nooit|nul]
found_none: [vinden|gevonden|bevat|bevatten]
unknown: [onbekend|niet bekend]
agrees: [ja]
denies: [nee]
