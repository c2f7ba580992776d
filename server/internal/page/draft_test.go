package page_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestFromDataToAConfirmedBenchmark(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	rows := "drink,quantity,price,day\n"
	for n := range 60 {
		drink := []string{"chai", "mocha", "latte"}[n*n%7%3]
		rows += fmt.Sprintf("%s,%d,%d.5,2025-0%d-%02d\n", drink, 1+n%9, 3+n%4, 1+n%5, 1+n%28)
	}
	s.call("POST /tables?filename=sales.csv", rows)
	b := s.open("/agents/cafe/benchmark")
	b.click("Draft from the data")
	b.fill("Questions", "10")
	b.fill("Phrasings, if there is a model", "0")
	b.click("Draft")
	b.sees("10 questions, from easy to hard", "1 of 1 table", "period edge")
	b.click("How many sales did our competitors have last year?")
	b.sees("it is right to decline")
	b.audit("draft")
	if yaml := b.download("Download YAML", "draft.yaml"); strings.Count(yaml, "unconfirmed: true") != 10 {
		t.Errorf("the draft is %s", yaml)
	}

	b.click("Add to a benchmark")
	b.submit("Add")
	b.sees("10 questions to go", "FROM sales")
	b.click("Accept as right")
	b.sees("9 questions to go")
	b.audit("confirm-drafted")
	b.click("Delete")
	b.submit("Delete")
	b.sees("8 questions to go")
}
