package prose

import (
	"regexp"
	"strings"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// demand is one thing that a note wants of a report.
type demand struct {
	text     string // as the note has it
	act      string // what the report must do, or must not, without the words that say which
	forbids  bool
	named    string // what follows a verb such as "mention", if the demand has one
	language *language.Language
}

// mostDemands bounds the model's work on one answer. A note with more is given to it whole.
const mostDemands = 20

var (
	noteMarker = regexp.MustCompile(`^\s*(?:[-*+•]|\(?\d\d?[.)]|\(?[a-z]\))\s+(?:\[ ?\]\s*)?`)
	// The stop of "e.g. Retail" and of "2. Quartal" ends nothing.
	noteStop = regexp.MustCompile(`(?:\pL\pL|\d{3}|\d\pL|[%)"”'’])([.!])\s+[\p{Lu}"“]|(;)\s*`)
)

// demandsOf splits a note into its demands, and returns what else it says, such as facts and hints to the judge.
func demandsOf(note, question string) (demands []demand, rest string) {
	spoken, _ := language.OfText(note, question)
	var others []string
	var lead *demand // as in "A good report must not:", for the items under it
	for line := range strings.Lines(note) {
		item := strings.TrimSpace(noteMarker.ReplaceAllString(line, ""))
		if item != "" && !noteMarker.MatchString(line) {
			lead = nil
		}
		for _, sentence := range sentencesOf(item) {
			found := demandsIn(sentence, spoken, lead)
			switch {
			case strings.HasSuffix(sentence, ":") && leadOf(sentence, spoken) != nil:
				lead = leadOf(sentence, spoken)
			case found == nil:
				others = append(others, sentence)
			default:
				demands = append(demands, found...)
			}
		}
	}
	if len(demands) == 0 || len(demands) > mostDemands {
		return nil, strings.TrimSpace(note)
	}
	return demands, strings.Join(others, " ")
}

func sentencesOf(line string) (sentences []string) {
	for line != "" {
		end := len(line)
		if at := noteStop.FindStringSubmatchIndex(line); at != nil {
			end = max(at[3], at[5])
		}
		sentences, line = append(sentences, line[:end]), strings.TrimSpace(line[end:])
	}
	return sentences
}

// wording is a sentence of a note.
type wording struct {
	text  string
	atoms []figures.Atom // its words
	notes *language.Language
}

func wordingOf(text string, spoken *language.Language) wording {
	words := lists.Filter(figures.Atoms(text), func(a figures.Atom) bool { return a.IsWord() || a.IsDigits() })
	return wording{text, words, spoken.Notes}
}

// after returns the word after a phrase that begins at one and has one of some cues, or the same word if none does.
func (w wording) after(i int, cues ...language.Cue) int {
	if meaning, n := w.phraseAt(i); meaning.Has(cues...) {
		return i + n
	}
	return i
}

func (w wording) phraseAt(i int) (language.Meaning, int) {
	next := w.atoms[min(i, len(w.atoms)):min(i+language.LongestPhrase, len(w.atoms))]
	return w.notes.Phrase(lists.Map(next, func(a figures.Atom) string { return a.Text }))
}

// from returns the text from a word on, with any quotation mark or currency before it.
func (w wording) from(i int) string {
	if i >= len(w.atoms) {
		return ""
	}
	return w.text[strings.LastIndex(w.text[:w.atoms[i].Start], " ")+1:]
}

func (w wording) find(from int, cues ...language.Cue) int {
	for i := from; i < len(w.atoms) && !strings.ContainsAny(w.text[w.atoms[from].Start:w.atoms[i].Start], `,"“„`); i++ {
		if w.after(i, cues...) > i {
			return i
		}
	}
	return -1
}

// leadOf returns what a line that ends in a colon gives each item under it, or nil if they are no demands.
func leadOf(sentence string, spoken *language.Language) *demand {
	w := wordingOf(sentence, spoken)
	demands := w.find(0, language.Answer, language.Must, language.Says, language.May, language.Never) >= 0
	if !demands || w.find(0, language.Grading) >= 0 {
		return nil
	}
	lead := &demand{forbids: w.find(0, language.Negation, language.Never) >= 0}
	if verb := w.find(w.after(0, language.Answer), language.Says); verb >= 0 {
		lead.act = strings.TrimSuffix(w.from(verb), ":") + " "
	}
	return lead
}

// demandsIn returns those of one sentence, which may be several: "Must name the peak and must not guess why".
func demandsIn(sentence string, spoken *language.Language, lead *demand) (demands []demand) {
	if spoken.Notes.Has(quotation.ReplaceAllString(sentence, ""), language.Grading) && lead == nil {
		return nil
	}
	for _, part := range partsOf(sentence, spoken) {
		d, isDemand := demandIn(part, spoken)
		switch {
		case lead != nil && (!isDemand || lead.act != ""):
			d, _ = demandIn(lead.act+part, spoken)
			d.text = strings.TrimSpace(lead.act + part)
		case !isDemand:
			return nil
		}
		d.forbids = d.forbids || lead != nil && lead.forbids
		demands = append(demands, d)
	}
	return demands
}

var joins = regexp.MustCompile(`(?i),? (?:and|but|en|maar|und|aber) |, `)

// partsOf cuts a sentence before each further "must", "do not" or, unless something is forbidden, verb of saying.
func partsOf(sentence string, spoken *language.Language) (parts []string) {
	start := 0
	for _, at := range joins.FindAllStringIndex(sentence, -1) {
		before, next := wordingOf(sentence[start:at[0]], spoken), wordingOf(sentence[at[1]:], spoken)
		verb := next.after(0, language.Answer)
		isForbidding := before.find(0, language.Negation, language.Never) >= 0
		isDenied := next.after(verb, language.May) > verb && next.find(verb, language.Negation) >= 0
		isNew := next.after(verb, language.Must) > verb || isDenied
		if verb == 0 && next.after(0, language.Says) > 0 && len(next.atoms) > 2 && !isForbidding && !spoken.Compounds {
			article := spoken.Meaning(next.atoms[1].Text) // "and name the peak", but not "id and name of the store"
			isNew = isNew || article.Has(language.Common) && !article.Has(language.At, language.And)
		}
		if isNew && len(before.atoms) > 2 && strings.Count(sentence[:at[0]], `"`)%2 == 0 {
			parts, start = append(parts, sentence[start:at[0]]), at[1]
		}
	}
	return append(parts, sentence[start:])
}

// demandIn reads "[The answer] must [not] say X", "[Do not] say X" and "X must [not] be Y".
func demandIn(text string, spoken *language.Language) (d demand, isDemand bool) {
	text = strings.TrimRight(text, ".;,! ")
	w := wordingOf(text, spoken)
	d = demand{text: text, act: text, language: spoken}
	subjectEnd := w.after(0, language.Answer)
	verb, subject := subjectEnd, ""
	if modal := w.find(0, language.Must); modal > verb && w.after(verb, language.Says, language.Never, language.May) == verb {
		verb, subject = modal, text[:w.atoms[modal].Start]
	}
	act := w.after(verb, language.Must, language.May, language.Never)
	d.forbids = w.after(verb, language.Never) > verb
	// In Dutch and German the "not" may come much later: "darf keine Ursache nennen", "mag de klant niet noemen".
	negation := w.find(act, language.Negation)
	isSaying := act == verb && w.after(verb, language.Says) > verb
	isInPlace := negation == act || isSaying && negation == act+1 || spoken.Compounds && !isSaying
	isNegated := !d.forbids && negation >= 0 && isInPlace
	d.act = subject + w.from(act)
	if isNegated {
		d.forbids = true
		d.act = subject + text[len(text)-len(w.from(act)):w.atoms[negation].Start] + w.from(negation+1)
	}
	if naming := wordingOf(d.act, spoken); subject == "" {
		if at := naming.find(0, language.Names); at == 0 || at == len(naming.atoms)-1 && at > 0 {
			d.named = strings.TrimSpace(d.act[:naming.atoms[at].Start] + naming.from(at+1))
		}
	}
	isPermitted := w.after(verb, language.May) > verb && !d.forbids
	return d, d.act != "" && (act > verb || isSaying) && !isPermitted
}
