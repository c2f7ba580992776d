// Package lists has the few functions of slices that the standard library lacks.
package lists

import "slices"

// Map returns what f makes of each item. It is never nil.
func Map[T, U any](items []T, f func(T) U) []U {
	return Times(len(items), func(i int) U { return f(items[i]) })
}

// Times returns what f makes of each number below n. It is never nil.
func Times[T any](n int, f func(i int) T) []T {
	made := make([]T, n)
	for i := range made {
		made[i] = f(i)
	}
	return made
}

// Filter returns a new list of the items that pass a test. It is nil only if items is.
func Filter[T any](items []T, test func(T) bool) []T {
	kept := items[:0:0]
	for _, item := range items {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Find returns the first item that passes a test, or the zero value.
func Find[T any](items []T, test func(T) bool) (found T) {
	if at := slices.IndexFunc(items, test); at >= 0 {
		return items[at]
	}
	return found
}

// All reports whether every item passes a test.
func All[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// Count returns how many items pass a test.
func Count[T any](items []T, test func(T) bool) (count int) {
	for _, item := range items {
		if test(item) {
			count++
		}
	}
	return count
}

// Places returns the positions of the items that are equal to a value.
func Places[T comparable](items []T, value T) []int {
	return Filter(Times(len(items), func(i int) int { return i }), func(i int) bool { return items[i] == value })
}
