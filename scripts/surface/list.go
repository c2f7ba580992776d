package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// surface has the facts about each subject, such as a function, a flag or a field. As text it is a line for each subject:
//
//	flag assay export --output: string | -o
//
// A fact is an offer, which must stay, unless it starts with demand.
type surface map[string][]string

// demand starts a fact that callers have to live up to, such as a method of an interface or a required field.
// A demand may go, but a released subject may not get a new one.
const demand = "requires "

const afterSubject, betweenFacts = ": ", " | "

func (s surface) add(subject string, facts ...string) {
	all := slices.Concat(s[subject], facts)
	slices.Sort(all)
	s[subject] = slices.Compact(all)
}

func (s surface) String() string {
	var text strings.Builder
	for _, subject := range slices.Sorted(maps.Keys(s)) {
		fmt.Fprintln(&text, subject+afterSubject+strings.Join(s[subject], betweenFacts))
	}
	return text.String()
}

func parse(text string) surface {
	s := surface{}
	for line := range strings.Lines(text) {
		subject, facts, found := strings.Cut(strings.TrimSuffix(line, "\n"), afterSubject)
		if found && !strings.HasPrefix(line, "#") {
			s.add(subject, strings.Split(facts, betweenFacts)...)
		}
	}
	return s
}

// breaks says how a program that was written against a release could fail today.
func breaks(released, today surface) []string {
	var found []string
	for _, subject := range slices.Sorted(maps.Keys(released)) {
		before, now := released[subject], today[subject]
		if now == nil {
			found = append(found, subject+" is gone")
			continue
		}
		for _, fact := range before {
			if !strings.HasPrefix(fact, demand) && !slices.Contains(now, fact) {
				found = append(found, fmt.Sprintf("%s was %s, and is %s", subject, fact, strings.Join(now, betweenFacts)))
			}
		}
		for _, fact := range now {
			if strings.HasPrefix(fact, demand) && !slices.Contains(before, fact) {
				found = append(found, subject+" now "+fact)
			}
		}
	}
	return found
}
