package remote

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

// reply is what an agent sent, in assay's own terms.
type reply struct {
	SQL          string      `json:"sql"`
	Answer       any         `json:"answer"`
	AskedBack    bool        `json:"asked_back"`
	Error        any         `json:"error"`
	Thread       any         `json:"thread"`
	Columns      []any       `json:"columns"`
	Rows         []any       `json:"rows"`
	Truncated    bool        `json:"truncated"`
	Steps        []any       `json:"steps"`
	InputTokens  json.Number `json:"input_tokens"`
	OutputTokens json.Number `json:"output_tokens"`
}

// reader makes an answer of an agent's JSON.
type reader struct {
	paths   map[string]string // where each field of a reply is; if empty, under its own name
	secrets secrets
}

// fields returns the parts of a reply that it has a use for, and notes each path that leads nowhere.
func (r reader) fields(document any, record func(spec.Step)) map[string]any {
	fields := map[string]any{}
	if own, isObject := document.(map[string]any); isObject && len(r.paths) == 0 {
		for name, value := range own {
			fields[strings.ToLower(name)] = value
		}
	}
	for _, field := range slices.Sorted(maps.Keys(r.paths)) {
		if value, found := at(document, r.paths[field]); found {
			fields[field] = value
		} else if field == "sql" || field == "answer" || field == "rows" {
			record(spec.Step{Kind: "note", Output: "The reply has nothing at " + r.paths[field] + ", the path of " + field + "."})
		}
	}
	for field, other := range map[string]string{"input_tokens": "prompt_tokens", "output_tokens": "completion_tokens"} {
		for _, path := range []string{"usage." + field, "usage." + other} {
			value, _ := at(document, path)
			if _, isNumber := value.(json.Number); isNumber && fields[field] == nil {
				fields[field] = value
			}
		}
	}
	return fields
}

// at follows a path such as output.0.text or output[-1].text, also into a text that holds JSON.
func at(value any, path string) (any, bool) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(".[]", r) }
	for step := range strings.FieldsFuncSeq(strings.TrimPrefix(path, "$"), isSeparator) {
		if text, isText := value.(string); isText && grid.DecodeExactly([]byte(text), &value) != nil {
			return nil, false
		}
		member, found := grid.Member(value, step)
		if !found {
			return nil, false
		}
		value = member
	}
	return value, true
}

// read makes an answer of a reply's text.
func (r reader) read(body []byte, prompt spec.Prompt) spec.Answer {
	var document any
	if !json.Valid(body) || r.secrets.decode(body, &document) != nil {
		return r.unreadable(body)
	}
	return r.answer(r.fields(document, prompt.Record), body, prompt)
}

func (r reader) unreadable(body []byte) spec.Answer {
	problem := `the agent's reply is not JSON of the form {"sql": "…", "answer": "…"}: `
	if len(r.paths) > 0 {
		problem = "the agent's reply does not have what the connection's reply says: "
	}
	return unusable(problem + r.secrets.excerpt(body))
}

func unusable(problem string) spec.Answer { return spec.Answer{Status: spec.Unusable, Error: problem} }

func (r reader) answer(fields map[string]any, body []byte, prompt spec.Prompt) spec.Answer {
	const mostSteps = 100
	var sent reply
	encoded, _ := json.Marshal(fields) // they came from JSON
	_, hasSQL := fields["sql"]
	_, hasWords := fields["answer"]
	// A path may have led into JSON within a text, whose escapes hid a secret until now.
	err := r.secrets.decode(encoded, &sent)
	if sent.Error == false {
		sent.Error = nil
	}
	if err != nil || !hasSQL && !hasWords && sent.Rows == nil && asText(sent.Error) == "" {
		return r.unreadable(body)
	}
	for _, step := range sent.Steps[:min(len(sent.Steps), mostSteps)] {
		prompt.Record(spec.Step{Kind: "reported", Output: asText(step)})
	}
	answer := spec.Answer{
		Status: spec.Answered, SQL: sent.SQL, Text: asText(sent.Answer), Error: asText(sent.Error), Thread: asText(sent.Thread),
		Table: sent.table(prompt.Record), Tokens: sent.tokens(),
	}
	switch {
	case answer.Error != "" && answer.SQL == "":
		answer.Status = spec.Unusable // it may be its own model that is down
	case answer.Error != "":
		answer.Status = spec.Failed
	case sent.AskedBack:
		answer.Status = spec.AskedBack
	case len(r.paths) > 0 && r.paths["sql"] == "":
		return withQueryOfWords(answer, prompt)
	}
	return answer
}

func (r reply) tokens() *spec.Tokens {
	if cmp.Or(r.InputTokens, r.OutputTokens) == "" {
		return nil
	}
	count := func(n json.Number) int64 {
		value, _ := n.Float64() // 0 if it is not given
		return int64(min(max(value, 0), 1e12))
	}
	return &spec.Tokens{Input: count(r.InputTokens), Output: count(r.OutputTokens)}
}

func asText(value any) string {
	if text, ok := value.(string); ok || value == nil {
		return text
	}
	encoded, _ := json.Marshal(value) // it came from JSON
	return string(encoded)
}
