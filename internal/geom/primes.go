package geom

// PrimeFactors returns each prime that divides a positive n, once, smallest first.
func PrimeFactors(n int64) (primes []int64) {
	for p := int64(2); p*p <= n; p += 1 + p%2 { // 2, and then the odd numbers
		if n%p == 0 {
			primes = append(primes, p)
		}
		for n%p == 0 {
			n /= p
		}
	}
	if n > 1 {
		primes = append(primes, n)
	}
	return primes
}
