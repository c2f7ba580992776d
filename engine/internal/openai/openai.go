// Package openai has the JSON of OpenAI's chat completions, which both model servers and agents speak.
package openai

import (
	"encoding/json"
	"strings"
)

// Completion is the reply to a chat.
type Completion struct {
	Choices []Choice
	Usage   struct {
		Input  int `json:"prompt_tokens"`
		Output int `json:"completion_tokens"`
	}
}

// Choice is what the model wrote.
type Choice struct {
	Message struct {
		Content any // text, or on some servers a list of parts
		Refusal string
		// Servers have two names for the thinking.
		Reasoning        string
		ReasoningContent string `json:"reasoning_content"`
	}
	FinishReason string `json:"finish_reason"`
	Logprobs     struct{ Content json.RawMessage }
}

// Text returns the content without its thinking and its other parts that are not text.
func (c Choice) Text() string {
	if text, isText := c.Message.Content.(string); isText {
		return text
	}
	parts, _ := c.Message.Content.([]any)
	var texts []string
	for _, part := range parts {
		fields, _ := part.(map[string]any)
		if text, isText := fields["text"].(string); isText && fields["type"] == "text" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}
