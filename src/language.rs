//! The languages that Ladya speaks.

#[derive(Clone, Copy, PartialEq, Eq, Debug, clap::ValueEnum)]
pub enum Language {
    #[value(name = "ru")]
    Russian,
    #[value(name = "en")]
    English,
}

impl Language {
    pub fn of_locale() -> Self {
        Self::of_code(&sys_locale::get_locale().unwrap_or_default())
    }

    /// By the start of a code such as `ru-RU`. Any but Russian means English.
    pub fn of_code(code: &str) -> Self {
        if code.starts_with("ru") { Self::Russian } else { Self::English }
    }

    pub fn pick<T>(self, english: T, russian: T) -> T {
        match self {
            Self::English => english,
            Self::Russian => russian,
        }
    }
}
