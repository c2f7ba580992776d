package builtin

import (
	"slices"
	"testing"
)

func TestNamesMeetAcrossEndingsAndSpellings(t *testing.T) {
	t.Parallel()
	for _, names := range [][2]string{
		{"fees", "fee"}, {"categories", "Category"}, {"addresses", "address"}, {"movies", "movie"}, {"taxes", "tax"},
		{"OrderItems", "order_item"}, {"customer_name", "CUSTOMERNAME"}, {"ship_ids", "shipid"},
	} {
		if !sameStems(names[0], names[1]) {
			t.Errorf("%q do not meet", names)
		}
	}
	for _, names := range [][2]string{{"fees", "f"}, {"notes", "not"}, {"cares", "cars"}, {"rates", "rat"}} {
		if sameStems(names[0], names[1]) {
			t.Errorf("%q meet", names)
		}
	}
}

func TestAFillerHidesNoLongerWord(t *testing.T) {
	t.Parallel()
	got := wordsOf("Please list all listings")
	if len(got) != 1 || got.share(wordsOf("listing")) != 1 {
		t.Errorf("got %v", got)
	}
}

func TestAValueIsToldFromANameWithItsStem(t *testing.T) {
	t.Parallel()
	s := schemaOf("orders: status ship_date")
	s.setValues("orders", "status", "Shipped", "Order", "Late fee")
	for question, want := range map[string][]string{
		"Which orders were shipped?":      {"Shipped"},
		"When did the last order ship?":   nil,
		"How many orders have late fees?": {"Late fee"},
	} {
		var got []string
		for _, m := range s.mentions(question) {
			got = append(got, m.value)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s names %q, want %q", question, got, want)
		}
	}
}
