package api

import (
	"bufio"
	"strings"
	"testing"
)

func TestAPanicEndsOnlyItsEventStream(t *testing.T) {
	t.Parallel()
	var sent strings.Builder
	out, withNoWorkspace := bufio.NewWriter(&sent), &server{}
	writeEvents(out, func(out *bufio.Writer) error { return withNoWorkspace.sendEvents(t.Context(), out, 1, 0) })
	err := out.Flush()
	if err != nil || !strings.HasPrefix(sent.String(), "event: failure") || !strings.Contains(sent.String(), `"internal"`) {
		t.Errorf("sent %q, %v", sent.String(), err)
	}
}
