delay: 0
timezone: America/Toronto
template:
  inherit: [location, organizer]
  values:
    location:
      "@type": Place
      name: Théâtre de l’Anse-Bleue
      address:
        "@type": PostalAddress
        streetAddress: 18, rue des Goélettes
        addressLocality: Rimouski
        addressRegion: QC
        postalCode: G5L 0Z9
        addressCountry: CA
    organizer:
      "@type": Organization
      name: Les Amis de l’Anse-Bleue
