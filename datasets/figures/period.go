package figures

import (
	"fmt"
	"strings"
	"time"
)

// Grain is a unit of the calendar.
type Grain int

// The grains, from the longest.
const (
	Year Grain = iota
	Half
	Quarter
	Month
	Week
	Day
	Weekday
	Grains // how many there are
)

// Period is a time as far as it is given: 0 stands for a grain that is not. {Quarter: 2} is the second quarter of any year.
type Period [Grains]int

// PeriodOf returns a day with every grain.
func PeriodOf(day time.Time) Period {
	_, week := day.ISOWeek()
	weekday := (int(day.Weekday())+6)%7 + 1
	return Period{Year: day.Year(), Month: int(day.Month()), Week: week, Day: day.Day(), Weekday: weekday}.Filled()
}

// Filled adds the quarter and the half in which a period lies.
func (p Period) Filled() Period {
	if p[Month] != 0 && p[Quarter] == 0 {
		p[Quarter] = (p[Month] + 2) / 3
	}
	if p[Quarter] != 0 {
		p[Half] = (p[Quarter] + 1) / 2
	}
	return p
}

// With returns the period with the grains that another gives.
func (p Period) With(other Period) Period {
	for grain, value := range other {
		if value != 0 {
			p[grain] = value
		}
	}
	return p
}

// Holds reports whether another period has each grain that this one gives.
func (p Period) Holds(other Period) bool {
	other = other.Filled()
	return other.With(p) == other
}

// Grain returns the shortest that the period gives.
func (p Period) Grain() Grain {
	for _, grain := range []Grain{Day, Weekday, Week, Month, Quarter, Half} {
		if p[grain] != 0 {
			return grain
		}
	}
	return Year
}

// At returns the period of a grain in which this one lies.
func (p Period) At(grain Grain) (cut Period) {
	cut[grain] = p[grain]
	if grain != Weekday {
		cut[Year] = p[Year]
	}
	if grain == Day {
		cut[Month] = p[Month]
	}
	return cut
}

func (p Period) String() string {
	var parts []string
	switch grain := p.Grain(); grain {
	case Half, Quarter, Week:
		parts = append(parts, fmt.Sprint(map[Grain]string{Half: "H", Quarter: "Q", Week: "week "}[grain], p[grain]))
	case Month:
		parts = append(parts, time.Month(p[Month]).String())
	case Day:
		parts = append(parts, fmt.Sprint(p[Day], " ", time.Month(p[Month])))
	case Weekday:
		parts = append(parts, time.Weekday(p[Weekday]%7).String())
	}
	if p[Year] != 0 {
		parts = append(parts, fmt.Sprint(p[Year]))
	}
	return strings.Join(parts, " ")
}
