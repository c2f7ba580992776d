package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge"
)

const mostClauses = 200

var (
	concludes = regexp.MustCompile(`(?i)\b(therefore|thus|hence|in conclusion|in summary|the (final )?answer is)\b|` +
		`(^|[.\n]) ?so\b`)
	clauseEnd = regexp.MustCompile(`(?i)[;\n]|[.!?]\s|,? (but|while|whereas|ahead of|followed by|compared (to|with)) `)
	yesOrNo   = wordsOf(`^\W*(?:(%s)|%s)\s*([,.:;!*—–]|$)`, language.Agrees, language.Denies)
	shortened = regexp.MustCompile(`\b(\p{Lu}|Dr|Mr|Mrs|Ms|St)\.`) // whose stop ends no clause
	longWord  = regexp.MustCompile(`[\pL\pN]{4,}`)
)

// conclusionOf returns what follows an answer's working, or "" if no word marks that.
func conclusionOf(answer string) string {
	starts := concludes.FindAllStringIndex(answer, -1)
	if starts == nil {
		return ""
	}
	return answer[starts[len(starts)-1][1]:]
}

// concludesOtherwise reports whether the one expected figure is only in an answer's working, and its conclusion has another.
func concludesOtherwise(expected string, question datasets.Question) bool {
	conclusion := conclusionOf(question.ActualAnswer)
	checks := figures.Find(question.Question, expected, conclusion)
	return len(checks) == 1 && !checks[0].Found && hasOwnFigure(conclusion, question)
}

// onlyInPassing reports whether an answer mentions a short expected answer, but not as its reply. That is so if the
// clauses with most of the question's words lack the expected value and, for a figure, give another.
func onlyInPassing(expected string, question datasets.Question) bool {
	_, short := shortWords(expected)
	if !short || holdsExpected(expected, question, conclusionOf(question.ActualAnswer)) {
		return false
	}
	asked := longWord.FindAllString(strings.ToLower(question.Question), -1)
	figureCount := len(figures.Find(question.Question, expected, ""))
	nameCount := len(namesIn(expected))
	var most int
	var holds, rivals bool
	for _, clause := range clauseEnd.Split(shortened.ReplaceAllString(question.ActualAnswer, "$1"), mostClauses) {
		lower := strings.ToLower(clause)
		echo := lists.Count(asked, func(word string) bool { return strings.Contains(lower, word) })
		if echo > most {
			most = echo
			holds = false
			rivals = false
		}
		if echo == most {
			holds = holds || holdsExpected(expected, question, clause)
			rivals = rivals || nameCount > 0 || figureCount > 0 && hasOwnFigure(clause, question)
		}
	}
	hasHeading := strings.Contains(question.ActualAnswer, ":\n") // the reply follows it, in another clause
	return most > 1 && !holds && rivals && !hasHeading
}

// hasOwnFigure reports whether text has a figure that is not the question's.
func hasOwnFigure(text string, question datasets.Question) bool {
	return figures.Find(question.Question, "it is "+text, "") != nil
}

// saysOpposite reports whether one text begins with a plain yes, and the other with a plain no.
func saysOpposite(expected, answer string) bool {
	theirs, ours := yesOrNo().FindStringSubmatch(expected), yesOrNo().FindStringSubmatch(answer)
	return theirs != nil && ours != nil && (theirs[1] == "") != (ours[1] == "")
}

// isOffTopic reports whether an answer has no figure, no yes or no, and no longer word of the question or the truth.
func isOffTopic(expected string, question datasets.Question) bool {
	answer := question.ActualAnswer
	topic := strings.ToLower(question.Question + " " + expected)
	isOfTopic := func(word string) bool { return strings.Contains(topic, string([]rune(word)[:4])) } // as a rough stem
	words := longWord.FindAllString(strings.ToLower(answer), -1)
	return expected != "" && !yesOrNo().MatchString(answer) && !hasOwnFigure(answer, question) &&
		!holdsExpected(expected, question, answer) && !slices.ContainsFunc(words, isOfTopic)
}

// looksWrong reports whether the checks also find fault with an answer.
func (f findings) looksWrong() bool {
	expected, answer := f.truth.stated, f.question.ActualAnswer
	// With some of the names, the answer may only be using a shorter form.
	lacksValue := textsOf(f.key, false) != nil || f.missingNames() != nil && !hasAnyName(expected, answer)
	return lacksValue || f.query == judge.Bad || declines().MatchString(answer) || saysOpposite(expected, answer) ||
		f.key != nil && concludesOtherwise(expected, f.question) || isOffTopic(expected, f.question)
}

func sameAnswer(expected, actual string) bool {
	plain := func(text string) string {
		return strings.Trim(strings.Join(strings.Fields(strings.NewReplacer("**", "", "`", "").Replace(text)), " "), `"`)
	}
	expected, actual = plain(expected), plain(actual)
	return strings.EqualFold(strings.TrimSuffix(expected, "."), strings.TrimSuffix(actual, ".")) || figures.Same(expected, actual)
}

// Contradict reports whether two expected answers cannot both be right: each has a figure
// that the other lacks, or they have no figure and no longer word in common.
func Contradict(a, b string) bool {
	if a == "" || b == "" || sameAnswer(a, b) {
		return false
	}
	ofA, ofB := figures.Find("", a, b), figures.Find("", b, a)
	if len(ofA)+len(ofB) > 0 {
		return textsOf(ofA, false) != nil && textsOf(ofB, false) != nil
	}
	split := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	}
	first, second := split(a), split(b)
	return !slices.ContainsFunc(first, func(word string) bool {
		return (len(word) > 3 || len(first) == 1 || len(second) == 1) && slices.Contains(second, word)
	})
}
