package language

import (
	"regexp"
	"testing"
)

func TestEveryTableHasEveryListAndItsPatternsCompile(t *testing.T) {
	t.Parallel()
	for _, table := range tables() {
		for list := range tables()[0] { // English
			if len(table[list]) == 0 && list != orderBy {
				t.Errorf("the table with %s lacks %s", table[Yes][0], list)
			}
		}
		for list, entries := range table {
			for _, entry := range entries {
				if _, err := regexp.Compile(entry); err != nil {
					t.Errorf("%s: %v", list, err)
				}
			}
		}
		if len(table[Months]) != 12 || len(table[Weekdays]) != 7 {
			t.Errorf("the calendar is %q and %q", table[Months], table[Weekdays])
		}
	}
}

func TestOrderAsked(t *testing.T) {
	t.Parallel()
	for question, want := range map[string]string{
		"Rank categories by total price":                      "rank",
		"Regions by revenue, highest first":                   "highest first",
		"Revenue by region (largest revenue on top)":          "largest revenue on top",
		"List customers from the oldest to the youngest.":     "oldest to the youngest",
		"Show names in reverse alphabetical order":            "in reverse alphabetical order",
		"Products, A-Z by name, in order of price":            "in order",
		"Products ordered by their prices":                    "ordered by",
		"Omzet per regio, aflopend":                           "aflopend",
		"Zet de klanten van hoog naar laag":                   "van hoog naar laag",
		"De klanten met de hoogste omzet eerst":               "hoogste omzet eerst",
		"Kunden, SORTIERT nach Umsatz":                        "sortiert",
		"Zeige die größten Kunden zuerst":                     "größten kunden zuerst",
		"Umsätze in absteigender Reihenfolge":                 "absteigender",
		"What is the highest price?":                          "",
		"Top 5 products by revenue":                           "",
		"Which products were ordered by Ada?":                 "",
		"What is the most common first name?":                 "",
		"Who was the best customer last year?":                "",
		"Which customers had the biggest order first quarter": "",
		"How many lines are in each order?":                   "",
		"What sort of products sell, in no particular order?": "",
		"What is the average rank of the winners?":            "",
		"Welke soort is het duurst?":                          "",
		"Welche Sorte hat den höchsten Preis?":                "",
		"":                                                    "",
	} {
		if got := Words(question).OrderAsked(Words("list_price")); got != want {
			t.Errorf("%q asks for an order by %q, want %q", question, got, want)
		}
	}
}

func TestAsksToSee(t *testing.T) {
	t.Parallel()
	for question, want := range map[string]bool{
		"Which product is cheapest?":                         false,
		"Which product has the lowest list price?":           false,
		"Top 3 products by price":                            false,
		"The name and price of the cheapest product":         true,
		"Which product is cheapest, and how much is it?":     true,
		"The 3 products that are cheapest in May, and price": true,
	} {
		if got := Words(question).AsksToSee(Words("price")); got != want {
			t.Errorf("%q gave %t", question, got)
		}
	}
}
