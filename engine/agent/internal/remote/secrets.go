package remote

import (
	"encoding/json"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

// secrets hides the values of secret variables. Everything that an agent sends passes through it.
type secrets struct{ *strings.Replacer }

func secretsOf(c spec.Connection) secrets {
	var spellings []string
	for _, name := range c.Secrets() {
		value := strings.TrimSpace(os.Getenv(name))
		// Of "Basic xyz", a server may repeat only the xyz.
		for _, part := range []string{value, value[strings.LastIndex(value, " ")+1:]} {
			quoted, _ := json.Marshal(part)
			inJSON := string(quoted[1 : len(quoted)-1])
			spellings = append(spellings, part, url.QueryEscape(part), inJSON, strings.ReplaceAll(inJSON, "/", `\/`))
		}
	}
	slices.SortFunc(spellings, func(a, b string) int { return len(b) - len(a) }) // one secret can start with another
	var pairs []string
	for _, spelling := range spellings {
		pairs = append(pairs, spelling, "[secret]")
	}
	return secrets{strings.NewReplacer(pairs...)}
}

// excerpt hides before it cuts, as half a secret would not be found.
func (s secrets) excerpt(text []byte) string { return phrase.Excerpt(s.Replace(string(text)), 300) }

// decode hides secrets once JSON's escapes are undone.
func (s secrets) decode(body []byte, into any) error {
	var value any
	if err := grid.DecodeExactly(body, &value); err != nil {
		return err
	}
	clean, err := json.Marshal(s.hide(value))
	if err != nil {
		return err
	}
	return grid.DecodeExactly(clean, into)
}

func (s secrets) hide(value any) any {
	switch v := value.(type) {
	case string:
		return s.Replace(v)
	case []any:
		for i, item := range v {
			v[i] = s.hide(item)
		}
	case map[string]any:
		clean := make(map[string]any, len(v))
		for key, item := range v {
			clean[s.Replace(key)] = s.hide(item)
		}
		return clean
	}
	return value
}
