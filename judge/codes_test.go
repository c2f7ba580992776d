package judge_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualHasEveryReasonAndWarning(t *testing.T) {
	t.Parallel()
	read := func(patterns ...string) (all string) {
		for _, pattern := range patterns {
			paths, _ := filepath.Glob(pattern)
			for _, path := range paths {
				text, _ := os.ReadFile(path)
				all += string(text)
			}
		}
		return all
	}
	manual := read("../*/*.md", "../*/*/*.md")
	codes := regexp.MustCompile(`Code = "(\w+)"`).FindAllStringSubmatch(read("reason/*.go", "warning/*.go"), -1)
	for _, code := range codes {
		if !strings.Contains(manual, "`"+code[1]+"`") {
			t.Errorf("the manual lacks %s", code[1])
		}
	}
	if len(codes) < 50 {
		t.Errorf("only %d codes were found", len(codes))
	}
}
