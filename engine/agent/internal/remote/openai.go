package remote

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/internal/openai"
)

// chatModel is an endpoint that speaks OpenAI's chat completions.
type chatModel struct {
	plain
	model string
}

// newChatModel takes the address of the endpoint itself, or the base that OpenAI's clients are given.
func newChatModel(c spec.Connection, hidden secrets) (chatModel, error) {
	address, err := url.Parse(c.URL)
	if err != nil {
		return chatModel{}, err
	}
	path := strings.TrimRight(address.Path, "/")
	if !strings.HasSuffix(path, "/chat/completions") && !strings.HasSuffix(path, "/invocations") {
		address = address.JoinPath("chat/completions")
	}
	paths := map[string]string{"answer": "choices.0.message"} // which stands in until the message is read
	maps.Copy(paths, c.Reply)
	web := endpoint{newClient(c, hidden), address.String()}
	return chatModel{plain{web.exchange, c.Request, reader{paths, hidden}}, c.OpenAIModel}, nil
}

func (m chatModel) Answer(ctx context.Context, prompt spec.Prompt) (spec.Answer, error) {
	r := requestOf(prompt)
	sent := r.fill(m.template)
	first, _ := sent["messages"].([]any) // such as a system prompt
	sent["messages"] = slices.Concat(first, r.messages())
	sent["model"] = m.model
	sent["stream"] = false
	encoded, err := json.Marshal(sent)
	if err != nil {
		return spec.Answer{}, err
	}
	return m.ask(ctx, prompt, r, encoded, m.read)
}

func (m chatModel) read(body []byte, prompt spec.Prompt) spec.Answer {
	var document any
	var c openai.Completion
	_ = m.reader.secrets.decode(body, &c) // an agent's own kind of usage or reasoning does not spoil the rest
	if m.reader.secrets.decode(body, &document) != nil || len(c.Choices) == 0 {
		return unusable("the agent's reply is not a chat completion: " + m.reader.secrets.excerpt(body))
	}
	choice := c.Choices[0]
	fields := m.reader.fields(document, prompt.Record)
	if _, isMessage := fields["answer"].(map[string]any); isMessage {
		fields["answer"] = cmp.Or(choice.Text(), choice.Message.Refusal)
	}
	answer := m.reader.answer(fields, body, prompt)
	switch {
	case choice.FinishReason == "length" || choice.FinishReason == "content_filter":
		answer.Error = "the model's reply was cut short (" + choice.FinishReason + ")"
	case choice.FinishReason == "tool_calls" || choice.FinishReason == "function_call":
		answer.Error = "the model asked for a tool to be called, which the endpoint must do itself"
	case answer.Text == "" && answer.SQL == "" && answer.Table == nil:
		answer.Error = cmp.Or(answer.Error, "the model's reply is empty")
	default:
		return answer
	}
	answer.Status = spec.Unusable
	answer.SQL = ""
	return answer
}
