package grid

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
)

// DecodeExactly is json.Unmarshal that keeps the digits of numbers, and passes over what follows the value.
func DecodeExactly(document []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// JSONText spells a value that JSON can hold, with <, > and & as they are.
func JSONText(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // such a value cannot fail
	return strings.TrimSuffix(text.String(), "\n")
}

// Member returns what a decoded object has under a key, or a list at a position. -1 is a list's last item.
func Member(value any, key string) (member any, found bool) {
	if object, isObject := value.(map[string]any); isObject {
		member, found = object[key]
		return member, found
	}
	list, _ := value.([]any)
	i, err := strconv.Atoi(key)
	if i < 0 {
		i += len(list)
	}
	if err != nil || i < 0 || i >= len(list) {
		return nil, false
	}
	return list[i], true
}
