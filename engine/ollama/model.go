// Package ollama asks a local model. It is the only package that knows the Ollama client.
package ollama

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/ollama/ollama/api"
	"github.com/ollama/ollama/types/model"

	"github.com/assay-eval/assay/engine/fault"
)

const (
	howToGetOne = "run `make model` in assay's source folder, or start Ollama and `ollama pull` a model"
	// contextTokens stays the same for every request, because changing it reloads the model.
	contextTokens = 8192
	findTimeout   = 10 * time.Second
)

// cloudTag matches the names that Ollama passes on to its cloud, whether it lists them or not.
var cloudTag = regexp.MustCompile(`(?i):([^/:]*-)?cloud$`)

// Model is a model that Ollama serves from its own machine.
type Model struct {
	Name   string
	Digest string

	client  *api.Client
	context int
}

// Find returns the named model from the Ollama at OLLAMA_HOST. With no name it
// takes ASSAY_MODEL, else the only model there is.
func Find(ctx context.Context, name string) (*Model, error) {
	host, defaultModel, err := configured(ctx)
	if err != nil {
		return nil, err
	}
	client, err := connect(host)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, findTimeout)
	defer cancel()
	listed, err := client.List(ctx)
	if err != nil {
		return nil, fault.Errorf(fault.Unavailable,
			"no Ollama answers at %s (OLLAMA_HOST)%s: %s", host, causeOf(err), howToGetOne)
	}
	entry, err := choose(listed.Models, cmp.Or(name, defaultModel))
	if err != nil {
		return nil, err
	}
	shown, err := client.Show(ctx, &api.ShowRequest{Model: entry.Name})
	if err != nil {
		return nil, unavailable(err)
	}
	if shown.RemoteHost != "" {
		return nil, notLocal(entry.Name)
	}
	if !chats(shown.Capabilities) {
		return nil, fault.Errorf(fault.Invalid, "model %s cannot chat: choose another with --model or ASSAY_MODEL", entry.Name)
	}
	found := &Model{Name: entry.Name, Digest: entry.Digest, client: client, context: contextTokens}
	architecture, _ := shown.ModelInfo["general.architecture"].(string)
	if trained, ok := shown.ModelInfo[architecture+".context_length"].(float64); ok {
		found.context = min(found.context, int(trained))
	}
	return found, nil
}

func choose(models []api.ListModelResponse, name string) (api.ListModelResponse, error) {
	var local []string
	for _, m := range models {
		if m.RemoteHost == "" && !cloudTag.MatchString(m.Name) && chats(m.Capabilities) {
			local = append(local, m.Name)
		}
	}
	if name == "" && len(local) == 1 {
		name = local[0]
	}
	// Ollama fills in a name's registry, namespace and tag, and takes :local after it.
	wanted := model.ParseName(strings.TrimSuffix(name, ":local"))
	i := slices.IndexFunc(models, func(m api.ListModelResponse) bool {
		return m.Name == name || model.ParseName(m.Name).EqualFold(wanted)
	})
	available := strings.Join(local, ", ")
	var err error
	switch {
	case cloudTag.MatchString(name) || i >= 0 && (models[i].RemoteHost != "" || cloudTag.MatchString(models[i].Name)):
		err = notLocal(name)
	case i >= 0:
		return models[i], nil
	case len(local) == 0:
		err = fault.Errorf(fault.Unavailable, "Ollama has no local model: %s", howToGetOne)
	case name == "":
		err = fault.Errorf(fault.Unavailable, "choose a model with --model or ASSAY_MODEL: Ollama has %s", available)
	default:
		err = fault.Errorf(fault.Unavailable, "Ollama has no model %s: `ollama pull` it, or use one of %s", name, available)
	}
	return api.ListModelResponse{}, err
}

// chats reports whether a model can chat. A server that is too old to list capabilities is taken to mean yes.
func chats(capabilities []model.Capability) bool {
	return len(capabilities) == 0 || slices.Contains(capabilities, model.CapabilityCompletion)
}

func notLocal(name string) error {
	return fault.Errorf(fault.Invalid, "model %s runs in the cloud and would send your data away: choose a local one", name)
}
