package geom

// FloorDiv returns a / b rounded down, for a positive b. Go's operator rounds
// toward zero, which would put cells -1 and 0 in the same tile.
func FloorDiv(a, b int64) int64 {
	quotient := a / b
	if a%b < 0 {
		quotient--
	}
	return quotient
}

// GCD returns the greatest common divisor of two numbers that are not negative.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
