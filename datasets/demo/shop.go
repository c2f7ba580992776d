package demo

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"time"
)

const orderLines = 100_000

// Three fiscal years, each named for the year of the February that starts it.
var (
	firstDay = time.Date(2023, time.February, 1, 0, 0, 0, 0, time.UTC)
	endDay   = firstDay.AddDate(3, 0, 0)
)

// table is a CSV file whose values need no quotes.
type table struct{ bytes.Buffer }

func newTable(header string) *table {
	t := &table{}
	t.row("%s", header)
	return t
}

func (t *table) row(format string, values ...any) {
	fmt.Fprintf(t, format, values...)
	t.WriteByte('\n')
}

// dice uses only whole numbers and PCG's own stream, which no machine or Go release changes.
type dice struct{ source *rand.PCG }

func (d dice) below(n int) int           { return int(d.source.Uint64() % uint64(n)) }
func (d dice) chance(percent int) bool   { return d.below(100) < percent }
func (d dice) of(items ...string) string { return items[d.below(len(items))] }

func money(cents int) string    { return fmt.Sprintf("%d.%02d", cents/100, cents%100) }
func date(day time.Time) string { return day.Format(time.DateOnly) }

func generate() map[string]*table {
	d := dice{rand.NewPCG(2023, 2)}
	days := orderDays(d)
	return map[string]*table{
		"calendar":    calendarTable(),
		"stores":      storeTable(),
		"products":    productTable(d),
		"customers":   customerTable(d),
		"orders":      orderTable(d, days),
		"order_lines": lineTable(d, len(days)),
	}
}

func calendarTable() *table {
	t := newTable("date,fiscal_year,fiscal_quarter,fiscal_month,is_weekend")
	for day := firstDay; day.Before(endDay); day = day.AddDate(0, 0, 1) {
		year, month, _ := day.Date()
		fiscal := time.Date(year, month-1, 1, 0, 0, 0, 0, time.UTC)
		t.row("%s,%d,%d,%d,%t", date(day), fiscal.Year(), (fiscal.Month()+2)/3, fiscal.Month(), isWeekend(day))
	}
	return t
}

func isWeekend(day time.Time) bool {
	return day.Weekday() == time.Saturday || day.Weekday() == time.Sunday
}

func storeTable() *table {
	t := newTable("id,city,region")
	for i, store := range stores {
		t.row("%d,%s,%s", i+1, store.city, store.region)
	}
	return t
}

func productTable(d dice) *table {
	t := newTable("id,name,category,list_price,unit_cost")
	for i, p := range products {
		t.row("%d,%s,%s,%s,%s", i+1, p.name, p.category, money(p.cents), money(p.cents*(48+d.below(22))/100))
	}
	return t
}

func customerTable(d dice) *table {
	t := newTable("id,name,segment,country,signup_date")
	for i := range len(places) * len(trades) {
		// Stepping by a number prime to their count visits each name once.
		n := i * 77 % (len(places) * len(trades))
		trade := trades[n%len(trades)]
		if d.chance(6) {
			trade.segment = ""
		}
		country := d.of("US", "US", "US", "US", "US", "US", "US", "CA", "CA", "MX")
		signedUp := firstDay.AddDate(0, 0, -1-d.below(1800))
		t.row("%d,%s %s,%s,%s,%s", i+1, places[n/len(trades)], trade.name, trade.segment, country, date(signedUp))
	}
	return t
}

// orderDays returns the day of each order: more in summer, fewer at weekends, and more each year.
func orderDays(d dice) []time.Time {
	var days []time.Time
	for age, day := 0, firstDay; day.Before(endDay); age, day = age+1, day.AddDate(0, 0, 1) {
		percent := 85 + d.below(31) + age/36
		if isWeekend(day) {
			percent /= 2
		}
		for range ordersByMonth[day.Month()-1] * percent / 100 {
			days = append(days, day)
		}
	}
	return days
}

const firstOrderID = 100_001

func orderTable(d dice, days []time.Time) *table {
	t := newTable("id,customer_id,store_id,order_date,shipped_date,status,shipping_fee")
	buyers := len(places)*len(trades) - 12 // the rest have never ordered
	for i, day := range days {
		store := fmt.Sprint(1 + min(d.below(len(stores)+3), d.below(len(stores))))
		fee := d.of("0.00", "0.00", "9.50")
		if d.chance(30) {
			store = ""
			fee = d.of("9.50", "14.90", "39.00") // online
		}
		status := "completed"
		shipped := date(day.AddDate(0, 0, 1+d.below(6)))
		roll := d.below(100)
		switch {
		case roll < 3:
			status = "cancelled"
			shipped = ""
		case roll < 8:
			status = "returned"
		}
		customer := 1 + min(d.below(buyers), d.below(2*buyers))
		t.row("%d,%d,%s,%s,%s,%s,%s", firstOrderID+i, customer, store, date(day), shipped, status, fee)
	}
	return t
}

func lineTable(d dice, orders int) *table {
	extraLines := make([]int, orders)
	for range orderLines - orders {
		extraLines[d.below(orders)]++
	}
	var shelf []int
	for i, p := range products {
		for range p.popularity {
			shelf = append(shelf, i)
		}
	}
	t := newTable("order_id,line,product_id,quantity,unit_price")
	for order, extra := range extraLines {
		for line := range extra + 1 {
			i := shelf[d.below(len(shelf))]
			cents := products[i].cents
			most := 8
			if cents > 30000 {
				most = 2
			}
			if d.chance(25) {
				cents -= cents * 5 * (1 + d.below(3)) / 100
			}
			t.row("%d,%d,%d,%d,%s", firstOrderID+order, line+1, i+1, 1+d.below(most), money(cents))
		}
	}
	return t
}
