delay: 0
timezone: America/Toronto
urls-are-entities: true
