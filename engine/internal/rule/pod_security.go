package rule

// PodSecurity holds a Pod against the Pod Security Standards.
type PodSecurity any
