// Package xslices has the functions on slices that package slices lacks. None changes its argument.
package xslices

import "slices"

// Map returns f of each element. Unlike a nil slice, its result is never null in JSON.
func Map[S ~[]E, E, R any](s S, f func(E) R) []R {
	results := make([]R, len(s))
	for i, e := range s {
		results[i] = f(e)
	}
	return results
}

// Filter returns the elements that pass a test, or nil if none does.
func Filter[S ~[]E, E any](s S, passes func(E) bool) (kept S) {
	for _, e := range s {
		if passes(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

// Count returns how many elements pass a test.
func Count[S ~[]E, E any](s S, passes func(E) bool) (count int) {
	for _, e := range s {
		if passes(e) {
			count++
		}
	}
	return count
}

type number interface {
	~int | ~int32 | ~int64 | ~float64
}

// Sum returns the total of f over the elements.
func Sum[S ~[]E, E any, N number](s S, f func(E) N) (total N) {
	for _, e := range s {
		total += f(e)
	}
	return total
}

// Max returns the greatest value of f over the elements, or 0 if none is above that.
func Max[S ~[]E, E any, N number](s S, f func(E) N) (most N) {
	for _, e := range s {
		most = max(most, f(e))
	}
	return most
}

// All reports whether no element fails a test.
func All[S ~[]E, E any](s S, passes func(E) bool) bool {
	return !slices.ContainsFunc(s, func(e E) bool { return !passes(e) })
}

// Find returns the first element that passes a test, and whether there is one.
func Find[S ~[]E, E any](s S, passes func(E) bool) (first E, found bool) {
	if i := slices.IndexFunc(s, passes); i >= 0 {
		return s[i], true
	}
	return first, false
}

// Unique returns the first of each set of equal elements, in order.
func Unique[S ~[]E, E comparable](s S) S {
	seen := map[E]bool{}
	return Filter(s, func(e E) bool {
		isNew := !seen[e]
		seen[e] = true
		return isNew
	})
}
