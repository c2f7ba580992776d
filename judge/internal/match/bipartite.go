package match

import (
	"cmp"
	"maps"
	"slices"
)

// maximumMatching gives as many left items as it can a right item of their own,
// from among their options, and returns each taken right item's owner.
func maximumMatching[T cmp.Ordered](options map[T][]T) map[T]T {
	owner := map[T]T{}
	tried := map[T]bool{}
	var place func(left T) bool
	place = func(left T) bool {
		for _, right := range options[left] {
			if _, taken := owner[right]; !taken {
				owner[right] = left
				return true
			}
		}
		for _, right := range options[left] {
			if !tried[right] {
				tried[right] = true
				if place(owner[right]) {
					owner[right] = left
					return true
				}
			}
		}
		return false
	}
	for _, left := range slices.Sorted(maps.Keys(options)) {
		// What led nowhere stays a dead end until the matching changes.
		if place(left) && len(tried) > 0 {
			tried = map[T]bool{}
		}
	}
	return owner
}
