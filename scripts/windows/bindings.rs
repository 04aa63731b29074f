// Debian's source of librsvg has the crates winapi, windows-sys and windows-targets, but empty. This one file stands for
// all three, and declares the little of Windows that the other crates ask of them.
#![no_std]

#[macro_export]
macro_rules! link {
    ($library:literal $abi:literal fn $($signature:tt)*) => { extern $abi { pub fn $($signature)*; } };
}

pub mod ctypes {
    pub use core::ffi::{c_long, c_ulong};
}

pub mod um {
    pub mod winnls {
        extern "system" {
            pub fn GetLocaleInfoEx(locale: *const u16, kind: u32, data: *mut u16, size: i32) -> i32;
            pub fn GetSystemDefaultLocaleName(name: *mut u16, size: i32) -> i32;
            pub fn GetUserDefaultLocaleName(name: *mut u16, size: i32) -> i32;
            pub fn GetUserPreferredUILanguages(flags: u32, count: *mut u32, names: *mut u16, size: *mut u32) -> i32;
        }
    }
}

pub mod Win32 {
    pub mod Networking {
        pub mod WinSock {
            pub const AF_UNSPEC: u16 = 0;
            pub const AF_UNIX: u16 = 1;
            pub const AF_INET: u16 = 2;
            pub const AF_INET6: u16 = 23;
            pub const MSG_OOB: i32 = 1;
            pub const MSG_PEEK: i32 = 2;
            pub const MSG_DONTROUTE: i32 = 4;
        }
    }
}
