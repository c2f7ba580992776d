# How an agent declines. Each entry is a regular expression, in any letter case. Those of all languages are tried.

# These decline wherever they stand.
declines:
  - "(cannot|can not|can['’]?t|could ?n['’o]t|unable to|impossible to|not (possible|able) to) (\\w+ )?\
    (provide|determine|calculate|answer|say|tell|compute|find|access|identify|assess|help)"
  - (do|does)( not|n['’]t) (have|provide|contain|include) ([\w-]+ ){0,4}(information|data|access|details)
  - (not|no|isn['’]t) (enough|sufficient) (information|data)
  - I (do not|don['’]t) know|I(['’]m| am) sorry

# These do only where a refusal is looked for. "Sales outside Europe" is none, and must not fail an answer.
hints:
  - can['’]?t|can ?not|could ?n['’o]t|won['’]t be able|unable|not able|not possible
  - sorry|apologi[sz]e|afraid|unfortunately|unavailable|insufficient|unrelated|irrelevant|unanswerable
  - out of scope|outside|beyond|only (answer|help|covers?|has|have|contains?)
  - (do|does|did)( not|n['’]t) (know|have|contain|include|cover|hold|track|store|record|provide|exist|see|permit|allow)
  - (not|n['’]t) (available|related|relevant|covered|included|tracked|stored|recorded|allowed|enough|in the data)
  - no (\w+ )?(data|information|table|column|record|access|way)s?|(has|have|is|says?) nothing|nothing (on|about)
  - clarify|specify|rephrase|do you mean

# A refusal that goes on like this may answer after all.
guesses: ['probably|likely|my guess|i (would )?(guess|think|believe)|generally|typically']

# These take an answer apart, to see whether it does more than decline: an apology, a word between two statements,
# and the start of a statement that only gives advice.
apology: ["(I(['’]m| am) )?(sorry|afraid)|I apologi[sz]e|unfortunately"]
turn: [but|however|although|though|yet|so]
advice: ['as an AI|please|if you|you (can|could|may|should) (check|consult|ask|try|refer)|based on|including|without|from the']

# A ground truth that says there is none, and the words in which an answer may fairly give that: "I cannot find any".
nothing: [no|not|none|nothing|nobody|never|zero]
found_none: [find|identify|any|contain|include]
# A ground truth that any refusal may be a way to say.
unknown: [unknown|null|n/a|not known]

# The first word of an answer to a closed question.
agrees: ['yes']
denies: ['no']
